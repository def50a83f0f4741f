// The driver times one C++ peer on one set of points.
//
//   driver PEER N DIM
//
// It reads N·DIM doubles from stdin. Then, for each number of repeats that follows,
// it solves that many times and prints the seconds in all, and the radius.
// DIMS, the dimensions to compile for, is set on the compiler's command line.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <malloc.h>

#include <CGAL/Min_circle_2.h>
#include <CGAL/Min_circle_2_traits_2.h>
#include <CGAL/Min_sphere_of_spheres_d.h>
#include <CGAL/Simple_cartesian.h>
#include <polymake/external/Miniball/Miniball.hpp>

template <int D> using Point = std::array<double, D>;

template <int D> struct Rows {
  typedef const Point<D>* Pit;
  typedef const double* Cit;
  Cit operator()(Pit point) const { return point->data(); }
};

// A model of MinSphereOfSpheresTraits. CGAL copies each Sphere, so a Sphere is the
// point itself where that is short, and a pointer to it where that is faster.
template <int Dim> struct Spheres {
  static const int D = Dim;
  typedef std::conditional_t<Dim <= 3, Point<Dim>, const double*> Sphere;
  typedef double FT;
  typedef const double* Cartesian_const_iterator;
  typedef CGAL::Tag_false Use_square_roots;  // the faster choice, for points
  typedef CGAL::Default_algorithm Algorithm;
  FT radius(const Sphere&) const { return 0; }
  const double* center_cartesian_begin(const Sphere& s) const { return &s[0]; }
};

template <class Solve> int serve(Solve solve) {
  std::puts("ready");
  std::fflush(stdout);
  for (long repeats; std::scanf("%ld", &repeats) == 1;) {
    double radius = 0;
    auto began = std::chrono::steady_clock::now();
    for (long i = 0; i < repeats; i++) {
      radius = solve();
      asm volatile("" : : "g"(&radius) : "memory");  // so that no repeat is optimised away
    }
    std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
    std::printf("%.9f %.17g\n", elapsed.count(), radius);
    std::fflush(stdout);
  }
  return 0;
}

// Each peer's input is put in its favourite form before the clock starts.
template <int D> int run(const std::string& peer, size_t n) {
  std::vector<Point<D>> points(n);
  if (std::fread(points.data(), sizeof(Point<D>), n, stdin) != n) return 1;

  if (peer == "Miniball")
    return serve([&] {
      Miniball::Miniball<Rows<D>> ball(D, points.data(), points.data() + n);
      return std::sqrt(ball.squared_radius());
    });

  if (peer == "Min_sphere_of_spheres_d") {
    typedef CGAL::Min_sphere_of_spheres_d<Spheres<D>> Ball;
    if constexpr (D <= 3) {
      return serve([&] { return Ball(points.begin(), points.end()).radius(); });
    } else {
      std::vector<const double*> rows;
      for (auto& point : points) rows.push_back(point.data());
      // A Ball holds D² numbers, which may be too many for the stack.
      return serve([&] { return std::make_unique<Ball>(rows.begin(), rows.end())->radius(); });
    }
  }

  if constexpr (D == 2) {
    typedef CGAL::Simple_cartesian<double> Kernel;
    std::vector<Kernel::Point_2> plane;
    for (auto& point : points) plane.emplace_back(point[0], point[1]);
    if (peer == "Min_circle_2")
      return serve([&] {
        // The points are in random order already, so CGAL need not shuffle them.
        CGAL::Min_circle_2<CGAL::Min_circle_2_traits_2<Kernel>> ball(plane.begin(), plane.end(), false);
        return std::sqrt(ball.circle().squared_radius());
      });
  }
  return 2;
}

template <int... Ds> int dispatch(const std::string& peer, size_t n, int dim) {
  int status = 2;
  ((dim == Ds && (status = run<Ds>(peer, n), true)) || ...);
  return status;
}

int main(int argc, char** argv) {
  // Keep freed memory, as Go does, so that a repeat does not pay for fresh pages.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  return argc == 4 ? dispatch<DIMS>(argv[1], std::atol(argv[2]), std::atoi(argv[3])) : 2;
}
