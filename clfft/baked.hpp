#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include <papilio/engine.hpp>

#include "route.hpp"
#include "settings.hpp"

namespace papilio::clfft {

/// One state of a plan's settings, compiled for one device. Any thread may run it.
class Baked {
 public:
  Baked(std::shared_ptr<const Engine> engine, compute::program_cache& programs, Settings settings);

  [[nodiscard]] cl_device_id device() const { return engine_->device().id; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] std::size_t temporary_bytes() const;
  [[nodiscard]] std::string source() const;

  Event enqueue(clfftDirection direction, cl_command_queue queue, const cl_mem* inputs,
                const cl_mem* outputs, WaitList wait, cl_mem temporary, bool wants_event);

 private:
  std::shared_ptr<const Engine> engine_;
  Settings settings_;
  // A real plan has only the one that its layouts imply.
  std::optional<Route> forward_;
  std::optional<Route> backward_;
};

}  // namespace papilio::clfft
