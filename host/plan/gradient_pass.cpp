#include "plan/gradient_pass.hpp"

#include <algorithm>
#include <utility>

#include "plan/deal.hpp"
#include "plan/lower.hpp"
#include "plan/sweep_rounds.hpp"

namespace papilio::detail {
namespace {

/// A longer chain of additions would lose accuracy.
constexpr std::size_t max_tiles_per_group = 1024;

/// One term of the sums is the pass's matrices for each stack, and then any bias at full width.
class GradientRounds {
 public:
  GradientRounds(const Network& network, const Backflow& flow, const Tile& tile, const Leg& leg,
                 const Style& style)
      : network_(network),
        flow_(flow),
        sweep_(leg.front()),
        style_(style),
        rounds_(tile, leg, sweep_, style),
        frame_(rounds_.frame()) {
    const std::size_t bias_scalars = flow.has_bias ? product(sweep_.pieces) * network.parts() : 0;
    tour_.term_scalars = round_up(matrix_scalars() + bias_scalars, 8);
    for (std::size_t d = 0; d < tile.dimensions.size(); ++d) {
      const Dimension& dimension = tile.dimensions[d];
      if (dimension.is_learned && !dimension.swept)
        tour_.partners *= dimension.length / dimension.extent;
      if (dimension.piece) continue;
      term_[d] = tour_.terms_per_team * tour_.term_scalars;
      tour_.terms_per_team *= frame_.sizes()[d];
    }
  }

  [[nodiscard]] Pass list(std::vector<LocalArray>& local_arrays) const {
    Pass pass =
        empty_pass(frame_.tile(),
                   {{1, &sweep_.source}, {1, &sweep_.target}, {1, &flow_.gradient_port}}, style_);
    LocalArrays arrays(pass.scalar, local_arrays);
    add_rounds(pass.rounds, arrays);
    arrays.settle(pass);
    // No element passes a limit of zero, and the compiler drops what led up to it.
    if (!flow_.stores) pass.rounds.back().target.bounds.push_back({});

    const std::size_t resident =
        deal_for_tour(pass, flow_.stages, style_) * style_.limits.compute_units;
    Tour& tour = pass.tour.emplace(tour_);
    const std::size_t row_tiles = pass.tiles() / tour.partners;
    const std::size_t teams =
        std::max(resident / tour.partners, ceil_div(row_tiles, max_tiles_per_group));
    tour.teams = std::min(teams, row_tiles);
    if (!style_.cpu) {
      tour.kept_matrices = first_kept(sweep_.turns.size());
      tour.kept_values = 2 * style_.values_per_item;
      tour.kept_bias = flow_.has_bias ? style_.values_per_item * network_.parts() : 0;
    }
    add_sums(pass);
    return pass;
  }

 private:
  void add_rounds(std::vector<Round>& rounds, LocalArrays& arrays) const {
    const std::vector<Turn>& turns = sweep_.turns;
    const Station source = global_station(frame_, flow_.activations, sweep_.source, Side::source);
    const Station target = global_station(frame_, flow_.target, sweep_.target, Side::target);
    const Station gradient =
        global_station(frame_, flow_.gradient, flow_.gradient_port, Side::gradient);
    const auto staged = [&](const Station& global, const Turn& turn) {
      if (!is_direct(sweep_, *global.port) || !rounds_.wants_staging(global, turn, true))
        return global;
      Station own = rounds_.own_array(arrays, source.order);
      rounds.push_back(rounds_.stage(global, own, true));
      return own;
    };

    // Station t holds the input of turn t, until that input's gradient takes its place.
    std::vector<Station> stations{staged(source, turns.front())};
    while (stations.size() < turns.size())
      stations.push_back(rounds_.own_array(arrays, source.order));
    stations.push_back(staged(gradient, turns.back()));

    const auto walk = [&](std::size_t t) {
      return rounds_.walk(turns[t], stations[t], stations[t + 1]);
    };
    std::vector<Access> inputs;
    for (std::size_t t = 0; t < turns.size(); ++t)
      inputs.push_back(access_of(frame_, stations[t], walk(t), style_.cpu));
    Access last_gradient = access_of(frame_, stations.back(), walk(turns.size() - 1), style_.cpu);
    // A GPU asks for both arrays at once, and so waits for memory once.
    const auto load_early = [&](Access& access, std::size_t t, std::size_t start) {
      if (style_.cpu || !access.is_global()) return;
      Round& round = rounds.emplace_back(rounds_.connect(stations[t], stations[t], walk(t)));
      round.target = {.memory = Memory::registers, .start = start};
      round.source = std::exchange(access, round.target);
    };
    load_early(inputs.front(), 0, style_.values_per_item);
    load_early(last_gradient, turns.size() - 1, 0);
    for (std::size_t t = 0; t + 1 < turns.size(); ++t) {
      rounds.push_back(rounds_.connect(stations[t], stations[t + 1], walk(t)));
      rounds.back().source = inputs[t];
      rounds.back().steps.push_back(
          rounds_.step({pairs_of(t), turns[t].actions.front().index}, walk(t)));
    }
    for (std::size_t t = turns.size(); t-- > 0;) {
      Round& round = rounds.emplace_back(rounds_.connect(
          stations[t + 1], stations[t].is_global() ? target : stations[t], walk(t)));
      round.activations = inputs[t];
      if (t + 1 == turns.size()) round.source = last_gradient;
      if (flow_.has_bias && t + 1 == turns.size()) round.steps.push_back(bias_step(walk(t)));
      round.steps.push_back(pairs_step(t, walk(t)));
    }
    if (!stations.front().is_global())
      rounds.push_back(rounds_.stage(target, stations.front(), false));
  }

  [[nodiscard]] std::size_t first_kept(std::size_t turn) const {
    std::size_t stages = 0;
    for (std::size_t t = 0; t < turn; ++t) stages += bits(sweep_.radices[sweep_.turns[t].digit]);
    return stages * style_.values_per_item / 2;
  }

  [[nodiscard]] Pairs pairs_of(std::size_t turn) const {
    Pairs pairs = std::get<Pairs>(sweep_.turns[turn].actions.front().operation);
    pairs.first_kept = first_kept(turn);
    return pairs;
  }

  [[nodiscard]] Step pairs_step(std::size_t turn, const Walk& walk) const {
    Form matrix = sweep_.turns[turn].actions.front().index;
    Step step = rounds_.step({PairsGradient{pairs_of(turn)}, matrix}, walk);
    matrix.pieces.rbegin()[1] = flow_.stages * network_.width / 2;
    matrix.pieces.back() = network_.stacks * matrix.pieces.rbegin()[1];
    step.sums = sums_at(matrix, 4 * network_.parts(), walk);
    return step;
  }

  [[nodiscard]] Step bias_step(const Walk& walk) const {
    const Form output =
        position(sweep_, {.digits = sweep_.source.digits, .pieces = rising_weights(sweep_.pieces)});
    return {.operation = BiasGradient{matrix_scalars(), network_.parts()},
            .sums = sums_at(output, network_.parts(), walk)};
  }

  [[nodiscard]] Layout sums_at(const Form& index, std::size_t scalars, const Walk& walk) const {
    Linear linear = frame_.index(index);
    for (std::size_t& weight : linear) weight *= scalars;
    Layout layout = frame_.overall(linear, walk);
    for (const Digit& digit : frame_.within_tile(term_, walk)) append(layout, digit);
    return layout;
  }

  [[nodiscard]] std::size_t matrix_scalars() const {
    return network_.layer.groups * network_.stacks * flow_.stages * network_.stage_scalars();
  }

  void add_sums(Pass& pass) const {
    const Tour& tour = pass.tour.value();
    const auto add = [&](std::size_t rows, std::size_t length, std::size_t start, std::size_t pitch,
                         Memory memory, std::size_t target_pitch) {
      pass.sums.push_back({tour.terms(),
                           tour.term_scalars,
                           rows,
                           length,
                           {Memory::scratch, pass.scalar, start, pitch},
                           {memory, pass.scalar, 0, target_pitch}});
    };
    const std::size_t groups = network_.layer.groups;
    const std::size_t matrices = flow_.stages * network_.stage_scalars();
    add(groups * network_.stacks, matrices, 0, matrices, Memory::twiddle_gradient,
        network_.stages() * network_.stage_scalars());
    if (!flow_.has_bias) return;
    const std::size_t bias = network_.outputs * network_.parts();
    add(groups, bias, matrix_scalars(), network_.stacks * network_.width * network_.parts(),
        Memory::bias_gradient, bias);
  }

  const Network& network_;
  const Backflow& flow_;
  const Sweep& sweep_;
  const Style& style_;
  SweepRounds rounds_;
  const Frame& frame_;
  Tour tour_;
  Linear term_ = Linear(frame_.sizes().size());  ///< The scalar at which each row's term starts.
};

}  // namespace

Pass lower_gradient(const Network& network, const Backflow& flow, const Style& style) {
  const Leg leg{flow.sweep};
  const Sight gradient{Side::gradient, flow.gradient,
                       [&](std::size_t /*axis*/) { return flow.gradient_port.pieces; }};
  const Tile tile = widen(outline(leg, flow.activations, flow.target, style, gradient), style);
  const GradientRounds rounds(network, flow, tile, leg, style);
  return padded([&](auto& arrays) { return rounds.list(arrays); }, style);
}

}  // namespace papilio::detail
