#pragma once

#include "core/character/clip.hpp"

namespace rigwright {

/// What happens to one bone's own numbers, in every pose alike, when its frame or its parent's is moved under the skin.
/// Being linear, it converts a curve key by key, tangents and all.
struct LocalChange {
    Affine translation = Affine::Identity();
    Quat before = Quat::Identity(); ///< The rotation R becomes `before * R * after`.
    Quat after = Quat::Identity();
    Vec3 scale = Vec3::Ones();

    [[nodiscard]] Transform applyTo(const Transform& local) const;
};

/// Unset for a bone that keeps its numbers.
using LocalChanges = PerBone<std::optional<LocalChange>>;

/// The clip with its keys converted, for the same skeleton once its saved pose is converted too. It shares its motion
/// with the original if no key needs to change.
[[nodiscard]] Clip convertClip(const Skeleton& skeleton, Clip clip, const LocalChanges& changes);

/// The same motion as keyed curves, with track i driving bone i.
[[nodiscard]] Clip asKeyedClip(const Skeleton& skeleton, Clip clip);

/// The rotation of a matrix. A mirror is taken out by turning every axis round, which leaves what it does to rotations.
[[nodiscard]] Quat properRotation(const Mat3& matrix);

/// Equal but for rounding. Translations are compared as shares of `size`.
[[nodiscard]] bool nearlyEqual(const Transform& a, const Transform& b, double size, double precision);

} // namespace rigwright
