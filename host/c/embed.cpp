#include "c/problems.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

Embedding embedding_of(const papilio_embedding& given) {
  return {.name = text(given.name),
          .direction = direction_of("direction", given.direction),
          .group_size = unless_zero(given.group_size),
          .tuning = to_cpp(given.tuning)};
}

papilio_embedded_function view_of_function(const EmbeddedFunction& function) {
  return {function.source.c_str(), function.group_size,     function.array_size,
          function.local_bytes,    function.constant_bytes, {}};
}

EmbeddedFunction embed(const Fourier& problem, const DeviceLimits& limits,
                       const Embedding& embedding) {
  return std::visit([&](const auto& kind) { return papilio::embed(kind, limits, embedding); },
                    problem);
}

template <typename Problem>
papilio_status produce_function(const Problem* problem, const papilio_limits* limits,
                                const papilio_embedding* embedding,
                                papilio_embedded_function** function, papilio_error** error) {
  return produce("function", function, error, [&] {
    return give_view(
        embed(to_cpp(known("problem", problem)), to_cpp(known_or_zeros("limits", limits)),
              embedding_of(known("embedding", embedding))),
        view_of_function);
  });
}

}  // namespace

papilio_status papilio_embed_fourier(const papilio_fourier* problem, const papilio_limits* limits,
                                     const papilio_embedding* embedding,
                                     papilio_embedded_function** function, papilio_error** error) {
  return produce_function(problem, limits, embedding, function, error);
}

papilio_status papilio_embed_hadamard(const papilio_hadamard* problem, const papilio_limits* limits,
                                      const papilio_embedding* embedding,
                                      papilio_embedded_function** function, papilio_error** error) {
  return produce_function(problem, limits, embedding, function, error);
}

papilio_status papilio_embed_butterfly(const papilio_butterfly* problem,
                                       const papilio_limits* limits,
                                       const papilio_embedding* embedding,
                                       papilio_embedded_function** function,
                                       papilio_error** error) {
  return produce_function(problem, limits, embedding, function, error);
}
