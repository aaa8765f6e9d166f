#include "rig.hpp"

namespace papilio::test {
namespace {

const Sizes shape{4, 6};
const std::vector<int> first_axis{0};

// Embedded source shows how a problem was read, and takes no time to compile.
template <typename Function, typename Fields, typename Problem>
void check_same_source(Function embed_in_c, const Fields& fields, const Problem& problem) {
  const papilio_limits limits{.fp64 = true};
  const papilio_embedding embedding{.name = "f"};
  const auto function = make<papilio_embedded_function>(embed_in_c, &fields, &limits, &embedding);
  CHECK(function->source == embed(problem, {.fp64 = true}, {.name = "f"}).source);
}

TEST_CASE("zeros are the defaults of C++") {
  papilio_fourier fields{.rank = 2, .shape = shape.data()};
  const auto check_kind = [&](papilio_fourier_kind kind, const auto& problem) {
    fields.kind = kind;
    check_same_source(papilio_embed_fourier, fields, problem);
  };
  check_kind(PAPILIO_FFT, Fft{shape});
  check_kind(PAPILIO_RFFT, Rfft{shape});
  check_kind(PAPILIO_DCT, Dct{shape});
  check_kind(PAPILIO_DST, Dst{shape});
  check_same_source(papilio_embed_hadamard, papilio_hadamard{.size = 8}, Hadamard{.size = 8});
  check_same_source(papilio_embed_butterfly, papilio_butterfly{.in_size = 8},
                    Butterfly{.in_size = 8});
}

TEST_CASE("the fields of a transform arrive") {
  papilio_fourier fields{.rank = 2,
                         .shape = shape.data(),
                         .axis_count = 1,
                         .axes = first_axis.data(),
                         .scalar = PAPILIO_F64,
                         .norm = PAPILIO_NORM_FORWARD,
                         .scale = 3,
                         .real_input = true};
  check_same_source(papilio_embed_fourier, fields,
                    Fft{shape, {0}, Scalar::f64, Norm::forward, 3, true});

  fields = {
      .kind = PAPILIO_DST, .rank = 2, .shape = shape.data(), .norm = PAPILIO_NORM_ORTHO, .type = 4};
  check_same_source(papilio_embed_fourier, fields,
                    Dst{.shape = shape, .type = 4, .norm = Norm::ortho});

  const std::vector<std::int8_t> signs{1, -1, -1, 1, 1, 1, -1, 1};
  const std::vector<std::int8_t> outer{1, -1, 1, 1};
  check_same_source(papilio_embed_hadamard,
                    papilio_hadamard{2, 16, PAPILIO_F64, PAPILIO_NORM_ORTHO, 3, 8, signs.data(), 8,
                                     outer.data(), 4},
                    Hadamard{2, 16, Scalar::f64, Norm::ortho, 3, 8, signs, outer});
}

TEST_CASE("an embedding takes its direction, group, tuning and limits") {
  const Sizes length{256};
  const papilio_fourier problem{.rank = 1, .shape = length.data()};
  const papilio_embedding embedding{
      "f", PAPILIO_INVERSE, 16, {.max_radix = 4, .values_per_item = 8}};
  const auto function =
      make<papilio_embedded_function>(papilio_embed_fourier, &problem, nullptr, &embedding);
  const EmbeddedFunction expected =
      embed(Fft{length}, {}, {"f", Direction::inverse, 16, {.max_radix = 4, .values_per_item = 8}});
  CHECK(function->source == expected.source);
  CHECK(function->group_size == 16);
  CHECK(function->array_size == expected.array_size);
  CHECK(function->local_bytes == expected.local_bytes);
  CHECK(function->constant_bytes == expected.constant_bytes);

  const papilio_limits tiny{.local_bytes = 64};
  papilio_embedded_function* none = nullptr;
  CHECK(papilio_embed_fourier(&problem, &tiny, &embedding, &none, nullptr) == PAPILIO_UNSUPPORTED);
}

TEST_CASE("shapes and matrices that follow from a problem") {
  const papilio_fourier real{.kind = PAPILIO_RFFT, .rank = 2, .shape = shape.data()};
  Sizes sizes(2);
  succeed(papilio_spectrum_shape, &real, sizes.data());
  CHECK(sizes == Sizes{4, 4});
  succeed(papilio_padded_strides, &real, sizes.data());
  CHECK(sizes == Sizes{8, 1});

  const Sizes taps{1, 3};
  for (const auto& [mode, length] :
       {std::pair(PAPILIO_MODE_FULL, 8UL), {PAPILIO_MODE_VALID, 4}, {PAPILIO_MODE_SAME, 6}}) {
    const papilio_convolution problem{
        .rank = 2, .shape = shape.data(), .filter_shape = taps.data(), .mode = mode};
    succeed(papilio_convolution_shape, &problem, sizes.data());
    CHECK(sizes == Sizes{4, length});
  }

  const auto matrix = make<std::int8_t>(papilio_hadamard_matrix, 12UL);
  CHECK(std::vector(matrix.get(), matrix.get() + 144) == hadamard_matrix(12));
}

TEST_CASE_FIXTURE(Rig, "strides, planes and offsets, on the device and on the host") {
  const Sizes columns{1, 4};
  const auto fft = plan(
      {.rank = 2, .shape = shape.data(), .input = {columns.data()}, .output = {.planar = true}});
  const Transform expected =
      cpp.plan(Fft{.shape = shape, .input = {columns}, .output = {.planar = true}});
  const Array in = random(50);
  const Array ours = zeros(60);
  const Array theirs = zeros(60);
  succeed(papilio_forward, fft, queue, papilio_at(in.memory(), 1),
          papilio_buffer{ours.memory(), 30, ours.memory(), 2}, nullptr);
  expected.forward(queue, {in.memory(), 1},
                   {Buffer(theirs.memory(), 30), Buffer(theirs.memory(), 2)});
  const Floats planes = ours.read();
  CHECK(planes == theirs.read());

  Floats back(48);
  succeed(papilio_inverse_host, fft, papilio_host_input{&planes[30], 24, PAPILIO_F32, &planes[2]},
          papilio_host_output{back.data(), 24, PAPILIO_COMPLEX_F32});
  const Floats start = in.read();
  for (std::size_t i = 0; i < back.size(); ++i) CHECK(back[i] == doctest::Approx(start[i + 2]));
}

TEST_CASE_FIXTURE(Rig, "a Hadamard plan runs in place in both directions") {
  const papilio_hadamard problem{.size = 4};
  const auto hadamard = make<papilio_plan>(papilio_plan_hadamard, engine, &problem, nullptr);
  const Array row(cpp, {1, 2, 3, 4});
  succeed(papilio_forward, hadamard, queue, row, row, nullptr);
  CHECK(row.read() == Floats{10, -2, -4, 0});
  succeed(papilio_inverse, hadamard, queue, row, row, nullptr);
  CHECK(row.read() == Floats{1, 2, 3, 4});
}

TEST_CASE_FIXTURE(Rig, "a convolution takes filters from the device and from the host") {
  const Sizes taps_shape{3, 1};
  const papilio_convolution problem{2,    shape.data(),      taps_shape.data(),
                                    1,    first_axis.data(), PAPILIO_MODE_CAUSAL,
                                    true, PAPILIO_F32,       true};
  const auto convolver = make<papilio_plan>(papilio_plan_convolution, engine, &problem, nullptr);
  const Convolver judge =
      cpp.plan(Convolution{shape, taps_shape, {0}, Mode::causal, true, Scalar::f32, true});
  const Array taps = random(6, 2);
  const Array in = random(48);
  const Array expected = zeros(48);
  judge.forward(queue, judge.prepare(queue, taps), in, expected);

  cl_event ready = nullptr;
  const papilio_call call{.event = &ready};
  const auto filter = make<papilio_filter>(papilio_filter_create, convolver, queue, taps, &call);
  CHECK(clWaitForEvents(1, &ready) == CL_SUCCESS);
  clReleaseEvent(ready);
  const Array out = zeros(48);
  succeed(papilio_convolve, convolver, queue, filter, in, out, nullptr);
  CHECK(out.read() == expected.read());

  const auto from_host =
      make<papilio_filter>(papilio_filter_from_host, convolver,
                           papilio_host_input{taps.read().data(), 3, PAPILIO_COMPLEX_F32});
  Floats result(48);
  succeed(papilio_convolve_host, convolver, from_host,
          papilio_host_input{in.read().data(), 24, PAPILIO_COMPLEX_F32},
          papilio_host_output{result.data(), 24, PAPILIO_COMPLEX_F32});
  CHECK(result == expected.read());
}

}  // namespace
}  // namespace papilio::test
