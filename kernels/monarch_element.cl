// What the kernels of a Monarch layer compute on. Follows arguments.cl.
//
//   IS_COMPLEX  an element is two of REAL
//   GROUP_SIZE

#if IS_COMPLEX
typedef VECTOR(2) Element;
INLINE Element conjugated(Element a) { return (Element)(a.x, -a.y); }
INLINE Element plus_product(Element sum, Element a, Element b) {
  return a.x * b + (a.y * (Element)(-b.y, b.x) + sum);
}
#else
typedef Real Element;
INLINE Element conjugated(Element a) { return a; }
INLINE Element plus_product(Element sum, Element a, Element b) { return a * b + sum; }
#endif

#define ELEMENTS(name) START_OF(Element, name)
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void

// Deals the indices below `count`, a multiple of GROUP_SIZE, to the work-items in turn.
#define EACH_INDEX(index, count)                                 \
  UNROLL_ON_GPU                                                  \
  for (uint dealt = 0, index = get_local_id(0); dealt < (count); \
       dealt += GROUP_SIZE, index += GROUP_SIZE)
