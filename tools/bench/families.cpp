#include "bench/families.hpp"

#include <numeric>
#include <random>

namespace papilio::tools {

Row half_spectrum_row(const Case& work) {
  Row row = complex_row(work);
  row.shape.back() = row.shape.back() / 2 + 1;
  return row;
}

Shape batched(std::size_t batch, Shape shape) {
  shape.insert(shape.begin(), batch);
  return shape;
}

std::vector<int> transformed_axes(const Case& work) {
  std::vector<int> axes(work.shape.size());
  std::iota(axes.begin(), axes.end(), -static_cast<int>(axes.size()));
  return axes;
}

Shape whole_shape(const Case& work) {
  Shape shape = work.shape;
  shape.insert(work.strided ? shape.end() : shape.begin(), work.batch);
  return shape;
}

std::vector<int> whole_axes(const Case& work) {
  std::vector<int> axes = transformed_axes(work);
  for (int& axis : axes) axis -= work.strided ? 1 : 0;
  return axes;
}

Array random_array(const Shape& shape, ElementType type, double largest) {
  Array array(shape, type);
  std::minstd_rand generator;
  std::uniform_real_distribution uniform(-largest, largest);
  with_stored_type(type.scalar, [&]<typename Stored>(Stored) {
    for (Stored& scalar : array.bytes.as<Stored>())
      scalar = static_cast<Stored>(uniform(generator));
  });
  return array;
}

}  // namespace papilio::tools
