#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

/// A motion bound to one target, as flat data that `rebuild` runs for one character or for eight at once.
/// It leaves open the build of the body, where it stands and the ground under it.
namespace rigwright::retarget {

/// A bone by its index, or one of the frames that come after the bones.
enum class Slot : std::uint32_t {};
/// Where a value starts in a row. A turn takes four numbers, as x, y, z, w.
enum class Column : std::uint32_t {};
inline constexpr Column noColumn{0xffffffff};

/// The parts of a body that a crowd sizes apart from each other.
enum class Build : std::uint8_t { Trunk, Thigh, Shin, Foot, UpperArm, Forearm };
inline constexpr std::size_t buildCount = 6;

using Offset = std::array<float, 3>; ///< In character space at rest.

/// Places one bone on its carrier, and turns it by its key against `frame`.
struct PlanStep {
    Slot bone{};
    Slot carrier{};
    Slot frame{};
    Column key = noColumn;
    Offset offset{};
    Build build = Build::Trunk;
    std::int32_t limb = -1; ///< The limb to solve, once this bone is in place and before it is turned.
};

/// A limb as two bones. Those of a longer one are in two groups, whose lengths change as it folds.
struct PlanLimb {
    Column frame{};
    Column lengths{};       ///< The upper's, the lower's, and the share of their sum that the limb reaches.
    Column sole = noColumn; ///< For a leg: the point of the level ground under the middle of its sole.
    Column foot = noColumn; ///< Its ankle from there, and how firmly it is planted.
    Slot upper{};           ///< The frames that solving gives.
    Slot lower{};
    Slot goal{}; ///< Where the end should be, and the frame that it is turned against.
    Build upperBuild = Build::UpperArm;
    Build lowerBuild = Build::Forearm;
    Slot carrier{}; ///< With `offset`, the root of the limb.
    Offset offset{};
    Offset footing{}; ///< The root against the hips, level. It goes with the trunk's size, and not the stride's.
};

/// A last turn of one bone, which moves nothing else.
struct PlanRoll {
    Slot bone{};
    Column key{};
};

struct Plan {
    static constexpr std::size_t rowAlignment = 8; ///< Rows are padded to a multiple of this.

    std::size_t bones = 0;
    std::size_t slots = 0;
    Slot fixed{};  ///< Stays where the character is put.
    Slot travel{}; ///< Goes along on the ground.
    Slot body{};   ///< At the hips. It leans with the ground, but does not turn with the pelvis.
    Slot hips{};   ///< At the hips, turned as the pelvis is.
    Column hipsColumn{};
    Column travelColumn{};
    Column pelvisColumn{};
    float lean = 0; ///< The share of the ground's slope that the body takes.

    std::vector<PlanStep> steps; ///< Each after its carrier.
    std::size_t trunkSteps = 0;  ///< The first steps, which carry the legs.
    std::vector<PlanLimb> limbs;
    std::vector<PlanRoll> rolls;

    std::size_t rowSize = 0;
    std::vector<float> rows; ///< One for each frame. A turn keeps its sign from row to row, so rows can be blended.

    [[nodiscard]] std::size_t frames() const { return rows.size() / rowSize; }
    [[nodiscard]] std::span<const float> row(std::size_t frame) const
    {
        return std::span(rows).subspan(frame * rowSize, rowSize);
    }
};

} // namespace rigwright::retarget
