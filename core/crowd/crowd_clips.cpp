#include "core/crowd/crowd_clips.hpp"

#include "core/motion/behaviours.hpp"
#include "core/motion/frames.hpp"

namespace rigwright {

std::vector<CrowdClip> crowdClipsOf(const Character& character, std::span<const std::string> otherwise)
{
    std::vector<CrowdClip> clips;
    for (const auto& [behaviour, clip] : behavioursOf(character))
        if (behaviour.enabled && behaviour.weight > 0)
            clips.push_back({clip, behaviour.weight, behaviour.loop});
    if (clips.empty())
        for (const std::string& name : otherwise)
            if (const auto clip = findClip(character, name))
                clips.push_back({*clip});
    return clips;
}

} // namespace rigwright
