#pragma once

/* What every C fragment of the manual can use without declaring it. */

#include <stdio.h>
#include <stdlib.h>

#include <CL/cl.h>

extern cl_context context;
extern cl_command_queue queue;
extern cl_mem in;
extern cl_mem out;
extern cl_event ready;
