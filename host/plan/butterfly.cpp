#include "plan/backward.hpp"
#include "plan/planner.hpp"
#include "plan/route.hpp"
#include "plan/wiring.hpp"

namespace papilio::detail {
namespace {

Schedule forward(const Network& network, const Request& request, const Style& style) {
  const Wiring wiring(network, choose_pieces(network, style), style);
  std::vector<Segment> segments = wiring.segments(0, network.stages());
  Sweep& first = segments.front().sweep;
  Sweep& last = segments.back().sweep;
  first.source = wiring.at_input(first);
  last.target = wiring.at_output(last);
  if (network.layer.bias) {
    Form output = position(last, last.target);
    output.pieces.back() = network.outputs;
    last.end_with({Bias{network.layer.groups * network.outputs, network.parts()}, output});
  }

  std::vector<Leg> legs;
  legs.reserve(segments.size());
  for (const Segment& segment : segments) legs.push_back({segment.sweep});
  const Ends ends{network.input(Memory::input), network.output(Memory::output), request.placement,
                  network.between().type.scalar};
  Schedule schedule = route(legs, ends, style);
  for (std::size_t i = 0; i < segments.size(); ++i) {
    schedule.passes[i].weights_start = segments[i].weights_start;
  }
  return schedule;
}

}  // namespace

Schedule make_schedule(const Butterfly& problem, const Request& request) {
  const Network network(problem);
  // Work-items that hold neighbouring columns share their loads too.
  const std::size_t sharing_bytes = (problem.columns > 1 ? 1 : 2) * gpu_vector_bytes;
  const Style style = choose_style(request, {problem.scalar, problem.complex}, sharing_bytes);
  return network.with_weights(request.direction == Direction::forward
                                  ? forward(network, request, style)
                                  : backward(network, request, style));
}

}  // namespace papilio::detail
