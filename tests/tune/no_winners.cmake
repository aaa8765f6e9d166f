# CTest reads this first, so that no test or example meets the user's own winners.
set(ENV{PAPILIO_WINNERS} off)
