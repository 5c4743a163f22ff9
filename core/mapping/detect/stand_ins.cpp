#include "core/mapping/detect/stand_ins.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// Whether `copy` runs along `girdle` and is the lesser of the two: an FK or IK chain beside the bones that it drives.
bool shadows(const Figure& figure, const Girdle& copy, const Girdle& girdle)
{
    const Appendage& member = copy.members.front();
    const Appendage& other = girdle.members.front();
    const auto isOnOther = [&](std::size_t place) {
        return std::ranges::any_of(other.points, [&](const Vec3& point) {
            return (point - member.points[place]).norm() < 0.02 * copy.length;
        });
    };
    const auto rank = [&](const Girdle& each) {
        return std::tuple(each.pinnedKind().has_value(), std::round(2 * each.fleshed),
                          figure[each.members.front().bones.front()].count, &each);
    };
    return rank(copy) < rank(girdle) && copy.segments > 1 && likeness(copy.length, girdle.length) > 0.4 &&
           isOnOther(member.joints.middle) && isOnOther(member.joints.root);
}

} // namespace

void dropShadows(const Figure& figure, std::vector<Girdle>& girdles)
{
    std::vector<Girdle> kept;
    std::ranges::copy_if(girdles, std::back_inserter(kept), [&](const Girdle& copy) {
        return std::ranges::none_of(girdles, [&](const Girdle& girdle) { return shadows(figure, copy, girdle); });
    });
    girdles = std::move(kept);
}

void markLoose(const Figure& figure, std::vector<Girdle>& girdles)
{
    for (Girdle& part : girdles) {
        const Joint& top = figure[part.members.front().bones.front()];
        if (top.parent && top.link < part.length)
            continue;
        Girdle* owner = nullptr;
        double nearest = 1;
        for (Girdle& girdle : girdles) {
            const Appendage& limb = girdle.members.front();
            const double slack = (limb.points.size() > limb.bones.size() ? 0.4 : 1.3) * girdle.length;
            const double gap = ratio((limb.points.back() - top.at).norm(), slack);
            if (part.length < 0.6 * girdle.length && gap < nearest && girdle.members.size() == part.members.size()) {
                nearest = gap;
                owner = &girdle;
            }
        }
        if (!owner)
            continue;
        // Far from its parent is no matter if that is only a shoulder's width.
        part.loose = !top.parent || top.link > 0.5 * owner->length;
        for (std::size_t i = 0; i < part.members.size() && part.loose; ++i) {
            Appendage& limb = owner->members[i];
            const Vec3& at = part.members[i].points.front();
            const bool nearer =
                !limb.target || (at - limb.points.back()).norm() < (*limb.target - limb.points.back()).norm();
            if (limb.points.size() == limb.bones.size() && nearer)
                limb.target = at;
        }
    }
}

} // namespace rigwright::detect
