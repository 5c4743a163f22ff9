#pragma once

#include "core/math/vector.hpp"

namespace rigwright {

/// A rotation as a twist about an axis, followed by the least swing of that axis.
struct Twist {
    double radians = 0; ///< Within [-pi, pi].
    /// A half-turn swing leaves twist undefined. This falls from 1 to 0 on the way there, so that whatever is scaled
    /// by it stays continuous.
    double trust = 1;

    [[nodiscard]] double trusted() const { return radians * trust; }
};

[[nodiscard]] Twist twistAbout(const Quat& rotation, const Vec3& unitAxis);

/// What is left of `rotation` without its twist.
[[nodiscard]] Quat swingOf(const Quat& rotation, const Vec3& unitAxis);

/// `radians` plus the whole turns that bring it nearest to `reference`.
[[nodiscard]] double unwind(double radians, double reference);

/// The rotation about `vector` by its length in radians.
[[nodiscard]] Quat fromRotationVector(const Vec3& vector);
/// Takes the shorter way round.
[[nodiscard]] Vec3 toRotationVector(const Quat& rotation);

/// 0 up to `from`, 1 from `to`, and level at both.
[[nodiscard]] double smoothStep(double from, double to, double value);

} // namespace rigwright
