#pragma once

/* The library is compiled with hidden visibility, and exports what has this mark. */
#define PAPILIO_API __attribute__((visibility("default")))

/* For the definition of a type that is nested in an exported class, and would inherit the mark. */
#define PAPILIO_LOCAL __attribute__((visibility("hidden")))
