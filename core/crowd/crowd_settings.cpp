#include "core/crowd/crowd_settings.hpp"

namespace rigwright {

Status checkSettings(const CrowdSettings& settings)
{
    const auto within = [](double value, double least, double most) { return value >= least && value <= most; };
    if (!within(settings.count, 1, CrowdSettings::mostMembers))
        return refusal("a crowd has from 1 to 100,000 members");
    if (!within(settings.sizeVariety, 0, 0.5) || !within(settings.paceVariety, 0, 0.5))
        return refusal("a crowd's variety of sizes and of paces must be from 0 to 50%");
    if (!within(settings.proportionVariety, 0, 0.3))
        return refusal("a crowd's variety of proportions must be from 0 to 30%");
    if (!within(settings.gap, 0, 10))
        return refusal("the gap in a crowd must be from 0 to 10 times the character's size");
    if (!within(settings.focusDistance, 0, 1000))
        return refusal("what an audience faces must be from 0 to 1,000 times the character's size away");
    if (!within(settings.hilliness, 0, 1))
        return refusal("a crowd's hilliness must be from 0 to 100%");
    if (!within(settings.seconds, 0, CrowdSettings::mostSeconds))
        return refusal("a crowd's shot lasts from 0 to 600 s");
    return {};
}

} // namespace rigwright
