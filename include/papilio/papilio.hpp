#pragma once

#include <papilio/cache.hpp>
#include <papilio/convolution.hpp>
#include <papilio/data.hpp>
#include <papilio/device.hpp>
#include <papilio/embed.hpp>
#include <papilio/engine.hpp>
#include <papilio/error.hpp>
#include <papilio/event.hpp>
#include <papilio/factors.hpp>
#include <papilio/fit.hpp>
#include <papilio/monarch.hpp>
#include <papilio/optimizer.hpp>
#include <papilio/plans.hpp>
#include <papilio/problems.hpp>
#include <papilio/tensor.hpp>
#include <papilio/tune.hpp>
#include <papilio/tuning.hpp>

// Last, so that it is the message left on the screen.
#if __cplusplus < 202002L
#error "papilio needs C++20: compile with -std=c++20"
#endif
