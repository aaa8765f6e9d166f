# for_each_block(PATH COMMAND) calls COMMAND for each fenced block of a Markdown file, with these set:
#   fence  what follows the opening backticks
#   code   the block's text
#   line   the number of its first line
#   given  the text of the last `<!-- given: ... -->` above it
# Text is never made a list here, since code is full of semicolons and brackets.
macro(for_each_block path command)
  file(READ ${path} rest)
  set(given "")
  set(line 1)
  while(rest MATCHES "\n *```([^\n]*)\n")
    set(fence "${CMAKE_MATCH_1}")
    take_through("${CMAKE_MATCH_0}" prose)
    if(prose MATCHES ".*<!-- given:(([^-]|-[^-])*)-->")
      set(given "${CMAKE_MATCH_1}")
    endif()
    count_lines(prose 2)
    take_through("```" code)
    cmake_language(CALL ${command})
    count_lines(code 0)
  endwhile()
endmacro()

# Moves what precedes `mark` from `rest` to `taken`, and drops the mark.
function(take_through mark taken)
  string(FIND "${rest}" "${mark}" start)
  if(start LESS 0)
    message(FATAL_ERROR "${page}:${line}: this block is never closed")
  endif()
  string(LENGTH "${mark}" length)
  math(EXPR end "${start} + ${length}")
  string(SUBSTRING "${rest}" 0 ${start} before)
  string(SUBSTRING "${rest}" ${end} -1 after)
  set(${taken} "${before}" PARENT_SCOPE)
  set(rest "${after}" PARENT_SCOPE)
endfunction()

# Advances `line` past the text in a variable, and `more` lines.
function(count_lines variable more)
  string(REGEX REPLACE "[^\n]" "" breaks "${${variable}}")
  string(LENGTH "${breaks}" count)
  math(EXPR line "${line} + ${count} + ${more}")
  set(line ${line} PARENT_SCOPE)
endfunction()
