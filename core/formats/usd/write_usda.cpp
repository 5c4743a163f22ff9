#include "core/formats/usd/write_usda.hpp"

#include "core/formats/description/crowd_description.hpp"
#include "core/formats/usd/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rigwright {
namespace usd {
namespace {

/// A skeleton plays one animation, so a variant set chooses among them.
void addClipChoice(Layer& layer, const Stage& stage, const std::vector<std::string>& names)
{
    layer.begin(R"(variantSet "clip" =)");
    for (const std::string& name : names) {
        layer.begin(stringLiteral(name));
        layer.begin(R"(over "Skeleton")");
        layer.line(fmt::format("rel skel:animationSource = <{}/Clips/{}>", stage.root, name));
        layer.end();
        layer.end();
    }
    layer.end();
}

Status writeStage(Layer& layer, const Stage& stage, const std::string& description, const Progress& progress)
{
    const BoundRig& rig = stage.rig;
    // The rest pose is a clip too, since only a clip can give blend shapes their weights.
    const PlainClip rest{"Rest", 0, {.tracks = std::vector<KeyedTrack>(rig.skeleton.size())}};
    Names taken;
    std::vector<std::string> names;
    names.reserve(rig.clips.size() + 1);
    for (const PlainClip& clip : rig.clips)
        names.push_back(taken.take(clip.name));
    names.push_back(taken.take(rest.name));

    double longest = 0;
    for (const PlainClip& clip : rig.clips)
        longest = std::max(longest, clip.duration);
    addHeader(layer, stage, stage.root.substr(1), longest);
    std::vector<std::string> metadata{R"(kind = "component")", R"(prepend variantSets = "clip")",
                                      fmt::format(R"(variants = {{ string clip = "{}" }})", names.front())};
    if (!description.empty())
        metadata.push_back(
            fmt::format("customData = {{ string {} = {} }}", descriptionKey, stringLiteral(description)));
    layer.begin("def SkelRoot " + stringLiteral(stage.root.substr(1)), metadata);
    addSkeleton(layer, stage);
    addMeshes(layer, stage, addMaterials(layer, stage));
    layer.begin(R"(def Scope "Clips")");
    for (std::size_t clip = 0; clip < names.size(); ++clip) {
        if (progress.cancelled())
            return cancellation();
        progress.report(static_cast<double>(clip) / static_cast<double>(names.size()));
        addClip(layer, stage, names[clip], clip < rig.clips.size() ? rig.clips[clip] : rest);
    }
    layer.end();
    addClipChoice(layer, stage, names);
    layer.end();
    return {};
}

/// A BVH's frame time is written with few digits.
double stageRateOf(const BoundRig& rig)
{
    const double rate = rig.clips.empty() ? 30 : std::max(*rig.clips.front().timing.frameRate, 1.0);
    return std::abs(std::round(rate) / rate - 1) < 5e-4 ? std::round(rate) : rate;
}

} // namespace
} // namespace usd

Result<Diagnostics> writeUsda(const Character& character, const std::filesystem::path& file,
                              const std::filesystem::path& textureFolder, const Progress& progress)
{
    using namespace usd;
    const auto write = [&](Layer& layer, Stage& stage, Diagnostics& losses) {
        stage.framesPerSecond = stageRateOf(stage.rig);
        return describeForCrowds(character, losses, progress.step(0.4, 0.6))
            .and_then([&](const std::string& description) {
                if (std::ranges::any_of(stage.rig.skeleton,
                                        [](const Bone& bone) { return bone.endInBone.has_value(); }))
                    losses.push_back(
                        warning({.cause = "UsdSkel has no end sites, so only the crowd description has them"}));
                return writeStage(layer, stage, description, progress.step(0.6, 1));
            });
    };
    return exportStage(character, file, textureFolder, progress.step(0, 0.4), write);
}

} // namespace rigwright
