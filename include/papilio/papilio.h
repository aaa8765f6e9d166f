// The C interface: C99, and also valid C++.
//
// - A function that can fail returns a status. Its last argument, unless NULL, then receives a
//   papilio_error, and its other results are left as they were.
// - Start every struct from zeros. A field that is zero takes its default; where the default of a
//   double is not zero, -0.0 asks for zero.
// - A handle ends with its own destroy function. All other memory that a function gives through a
//   pointer to a pointer ends with papilio_free. Both accept NULL.
// - No function keeps a pointer that it is passed.

#pragma once

#include <papilio/c/base.h>
#include <papilio/c/convolution.h>
#include <papilio/c/data.h>
#include <papilio/c/embed.h>
#include <papilio/c/engine.h>
#include <papilio/c/factors.h>
#include <papilio/c/layers.h>
#include <papilio/c/monarch.h>
#include <papilio/c/optimizer.h>
#include <papilio/c/plan.h>
#include <papilio/c/transforms.h>
#include <papilio/c/tune.h>
