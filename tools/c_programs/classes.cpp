// Never run: it makes the compiler emit vtables, comdats, exceptions and recursive debug info.
#include <memory>
#include <stdexcept>
#include <vector>

namespace sparse {
struct Tensor {
  virtual ~Tensor() {}
  virtual int at(int position) = 0;
  static int count;

protected:
  Tensor *next;
};
int Tensor::count;

template <class Value> struct Vector : virtual Tensor {
  enum class Order : char { sorted, unsorted } order;
  std::vector<Value> values;
  int Vector::*member;

  int at(int position) override {
    if (position < 0) throw std::out_of_range("a negative position");
    return values[position];
  }
};
}  // namespace sparse

using namespace sparse;

int first(int size) {
  try {
    static auto vector = std::make_unique<Vector<double>>();
    auto fill = [&] { vector->values.resize(size); };
    fill();
    return dynamic_cast<Tensor *>(vector.get())->at(0);
  } catch (const std::exception &) {
    return -1;
  }
}
