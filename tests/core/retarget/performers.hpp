#pragma once

#include "core/character/character.hpp"
#include "core/retarget/retarget.hpp"

namespace rigwright::test {

/// The samples, mapped. Each has one clip: a walk on the spot.
[[nodiscard]] const Character& walker();
[[nodiscard]] const Character& dog();
[[nodiscard]] const Clip& firstClip(const Character& character);

/// One of `allBodies`, mapped.
[[nodiscard]] Character mappedBody(std::string_view name);

/// A clip of one second that goes through these poses, evenly.
[[nodiscard]] Clip clipThrough(const Character& character, const std::vector<Pose>& poses);

/// In character space, without roll extraction.
[[nodiscard]] ModelPose poseAt(const Character& character, const Clip& clip, double seconds);

/// The IK joints of the limb with this name, from its root to its end.
[[nodiscard]] std::vector<Vec3> limbPoints(const Character& character, const ModelPose& pose, std::string_view limb);

/// The furthest that any bone is from its place in the other pose, in metres.
[[nodiscard]] double furthestApart(const ModelPose& a, const ModelPose& b);
/// The most that any bone is turned from its orientation in the other pose.
[[nodiscard]] double degreesApart(const ModelPose& a, const ModelPose& b);

} // namespace rigwright::test
