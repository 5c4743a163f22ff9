#include "core/mapping/detect/doubts.hpp"

#include "core/mapping/detect/facing.hpp"

#include <fmt/format.h>

namespace rigwright::detect {
namespace {

constexpr double leastFacingMargin = 0.4;

std::optional<Diagnostic> swappedNames(const View& view, const BodyPlan& plan)
{
    const Skeleton& skeleton = view.figure.evidence.character.skeleton;
    for (const Verdict& limb : plan.limbs) {
        for (const Appendage& member : limb.stance.girdle->members) {
            const Side named = namedSide(view.figure, member);
            if (named != Side::Right || member.pin || sideOf(view, *limb.stance.girdle, member) != Side::Left)
                continue;
            const BoneIndex bone = member.bones[std::min(member.stem, member.bones.size() - 1)];
            return warning({.place = fmt::format("bone '{}'", skeleton[bone].name),
                            .cause = "it is named right but lies on the character's left; sides follow the geometry",
                            .bone = bone});
        }
    }
    return std::nullopt;
}

} // namespace

Diagnostics listDoubts(const View& view, const Reading& reading, const BodyPlan& plan)
{
    const Character& character = view.figure.evidence.character;
    Diagnostics doubts;
    if (auto swapped = swappedNames(view, plan))
        doubts.push_back(std::move(*swapped));

    const auto& statedUp = character.source.statedSpace.up;
    if (statedUp && !character.options.space.up && angleBetween(*statedUp, view.axes.up) > toRadians(1))
        doubts.push_back(
            warning({.place = "up axis",
                     .cause = fmt::format("the format's is {}, but the body stands along {}, so that is used",
                                          axisName(*statedUp), axisName(view.axes.up))}));
    if (reading.facingMargin < leastFacingMargin && !plan.limbs.empty())
        doubts.push_back(warning(
            {.place = "front axis",
             .cause = fmt::format("little tells the front from the back; {} is used, so check that left is left",
                                  axisName(view.axes.front))}));
    return doubts;
}

} // namespace rigwright::detect
