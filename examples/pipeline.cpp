// Four stages from three sources on one in-order queue: a kernel of our own tapers each row,
// papilio takes its FFT, CLBlast sums the bins into bands, and a learned butterfly mixes the bands.
// Nothing waits for the device until the result is read. The host then computes the same, to
// compare.

#include <cmath>
#include <complex>
#include <iostream>
#include <numbers>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <clblast.h>
#include <papilio/papilio.hpp>

namespace {

using Complex = std::complex<float>;
using Matrix = std::vector<Complex>;  // Row-major.

constexpr std::size_t rows = 24;
constexpr std::size_t length = 128;
constexpr std::size_t bands = 32;

constexpr const char* taper_source = R"(
__kernel void taper(__global float2* rows) {
  const size_t i = get_global_id(0), length = get_global_size(0);
  rows[get_global_id(1) * length + i] *= sinpi((i + 0.5f) / length);
})";

Matrix on_device(const Matrix& signal, const Matrix& filters, const papilio::Factors& factors) {
  const cl::Device device(papilio::find_device().id, true);
  const cl::Context context(device);
  cl::CommandQueue queue(context, device);

  // Planning and uploading happen once, however often the stages run.
  const papilio::Engine engine(queue);
  const auto fft = engine.plan(papilio::Fft{.shape = {rows, length}});
  const auto layer = engine.plan(factors.layer);
  cl::KernelFunctor<cl::Buffer> taper(cl::Program(context, taper_source, true), "taper");
  const papilio::Tensor twiddle(engine, factors.twiddle, papilio::Scalar::f32);
  const cl::Buffer data(queue, signal.begin(), signal.end(), false);
  const cl::Buffer weights(queue, filters.begin(), filters.end(), true);
  const cl::Buffer spectra(context, CL_MEM_READ_WRITE, rows * length * sizeof(Complex));
  const cl::Buffer sums(context, CL_MEM_READ_WRITE, rows * bands * sizeof(Complex));
  const cl::Buffer mixed(context, CL_MEM_READ_WRITE, rows * bands * sizeof(Complex));

  taper({queue, cl::NDRange(length, rows)}, data);
  fft.forward(queue, data, spectra);
  const auto status =
      clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo, clblast::Transpose::kYes,
                    rows, bands, length, Complex(1), spectra(), 0, length, weights(), 0, length,
                    Complex(0), sums(), 0, bands, &queue());
  if (status != clblast::StatusCode::kSuccess) throw std::runtime_error("CLBlast failed");
  layer.forward(queue, {twiddle}, sums, mixed);

  Matrix result(rows * bands);
  cl::copy(queue, mixed, result.begin(), result.end());
  return result;
}

// Applies a matrix with this many columns to each row of `data`.
Matrix multiply(const Matrix& matrix, std::size_t columns, const Matrix& data) {
  Matrix result;
  for (std::size_t row = 0; row < data.size(); row += columns) {
    for (std::size_t line = 0; line < matrix.size(); line += columns) {
      result.push_back(
          std::inner_product(&data[row], &data[row] + columns, &matrix[line], Complex()));
    }
  }
  return result;
}

Matrix on_host(const Matrix& signal, const Matrix& filters, const papilio::Factors& factors) {
  Matrix tapered_dft;
  for (std::size_t k = 0; k < length; ++k) {
    for (std::size_t i = 0; i < length; ++i) {
      const double step = std::numbers::pi / length;
      const double taper = std::sin(step * (static_cast<double>(i) + 0.5));
      tapered_dft.emplace_back(std::polar(taper, -2 * step * static_cast<double>(i * k)));
    }
  }
  Matrix layer;
  const std::vector<double> parts = papilio::to_dense(factors);
  for (std::size_t i = 0; i < parts.size(); i += 2) layer.emplace_back(parts[i], parts[i + 1]);

  return multiply(layer, bands, multiply(filters, length, multiply(tapered_dft, length, signal)));
}

Matrix noise(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  Matrix values(count);
  for (Complex& value : values) value = {normal(random), normal(random)};
  return values;
}

}  // namespace

int main() try {
  const Matrix signal = noise(rows * length, 1);
  const Matrix filters = noise(bands * length, 2);
  const papilio::Factors factors = papilio::initialize(
      papilio::Butterfly{.batch = rows, .in_size = bands, .complex = true}, papilio::Init::ortho);

  const Matrix actual = on_device(signal, filters, factors);
  const Matrix expected = on_host(signal, filters, factors);

  double wrong = 0;
  double total = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    wrong += std::norm(actual[i] - expected[i]);
    total += std::norm(expected[i]);
  }
  const double error = std::sqrt(wrong / total);
  std::cout << "relative error " << error << '\n';
  return error < 1e-5 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
