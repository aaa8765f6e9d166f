#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include <papilio/engine.hpp>

#include "plan.hpp"

namespace papilio::clfft {

/// The global state that clFFT's interface implies. Any thread may use it.
class Library {
 public:
  void set_up(bool dumps_programs);
  /// Undoes one set_up. The last destroys the plans that are left.
  void tear_down();

  /// No handle is zero, or is given out twice.
  clfftPlanHandle add(cl_context context, Settings settings);
  /// The plan lasts as long as the result, even if another thread destroys it.
  [[nodiscard]] std::shared_ptr<Plan> find(clfftPlanHandle handle);
  void destroy(clfftPlanHandle handle);

  /// The one that this context and device's plans share. It ends with the last of them.
  [[nodiscard]] std::shared_ptr<const Engine> engine(const compute::context& context,
                                                     cl_device_id device);

  void dump_if_asked(const Baked& baked);

 private:
  using Plans = std::map<clfftPlanHandle, std::shared_ptr<Plan>>;

  std::mutex plans_mutex_;
  Plans plans_;
  clfftPlanHandle last_handle_ = 0;
  std::size_t set_ups_ = 0;

  std::mutex engines_mutex_;
  std::map<std::pair<cl_context, cl_device_id>, std::weak_ptr<const Engine>> engines_;

  std::atomic<bool> dumps_programs_ = false;
  std::atomic<std::size_t> dumps_ = 0;
};

Library& library();

}  // namespace papilio::clfft
