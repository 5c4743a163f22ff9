#include "core/base/paths.hpp"
#include "core/formats/common/name_lists.hpp"
#include "core/formats/exchange/export_file.hpp"
#include "core/formats/exchange/fit_to_format.hpp"
#include "core/formats/exchange/texture_files.hpp"
#include "core/formats/usd/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace rigwright::usd {
namespace {

namespace fs = std::filesystem;

/// The images beside a .usda. Those that it has written go again unless they are kept, and so does a folder it made.
class TextureFolder {
public:
    explicit TextureFolder(fs::path folder) : m_folder(std::move(folder)) {}
    TextureFolder(const TextureFolder&) = delete;
    TextureFolder& operator=(const TextureFolder&) = delete;
    ~TextureFolder()
    {
        std::error_code ignored;
        for (const fs::path& made : m_made | std::views::reverse)
            fs::remove(made, ignored);
    }

    /// Returns the link to each. An image that is there already is used if it is the same, and otherwise left alone.
    Result<std::map<const Texture*, std::string>> write(const Character& character)
    {
        std::map<const Texture*, std::string> links = textureFileNames(character);
        for (auto& entry : links) {
            const std::string_view bytes = entry.first->bytes();
            const fs::path image = usableFileName(
                m_folder / entry.second, [&](const fs::path& other) { return readFile(other).value_or("") == bytes; });
            std::error_code ignored; // Writing the image will say why it cannot be done.
            if (fs::create_directory(m_folder, ignored))
                m_made.push_back(m_folder);
            if (!fs::exists(image, ignored)) {
                if (const Status written = writeFileAtomically(image, bytes); !written)
                    return failure(written.error());
                m_made.push_back(image);
            }
            entry.second = fmt::format("./{}/{}", toUtf8(m_folder.filename()), toUtf8(image.filename()));
        }
        return links;
    }

    void keep() { m_made.clear(); }

private:
    fs::path m_folder;
    std::vector<fs::path> m_made;
};

std::vector<std::string> jointPathsOf(const Skeleton& skeleton, Diagnostics& losses)
{
    Names names;
    std::vector<std::string> paths;
    std::vector<std::string> changed;
    for (const Bone& bone : skeleton) {
        const std::string name = names.take(bone.name);
        paths.push_back(bone.parent ? paths[toSize(*bone.parent)] + '/' + name : name);
        if (name != bone.name)
            changed.push_back(bone.name);
    }
    if (!changed.empty())
        losses.push_back(warning({.cause = fmt::format("a USD path takes only letters, digits and underscores, so {} "
                                                       "are spelt otherwise in 'joints'; 'jointNames' has them whole",
                                                       listNames(changed))}));
    std::ranges::transform(paths, paths.begin(), stringLiteral);
    return paths;
}

std::vector<ShapeChannel> channelsOf(const BoundRig& rig)
{
    Names names;
    std::vector<ShapeChannel> channels;
    for (const BoundMesh& mesh : rig.meshes)
        for (const BlendShape& shape : mesh.geometry.blendShapes)
            channels.push_back({mesh.name, shape.name, stringLiteral(names.take(shape.name)), shape.defaultWeight});
    return channels;
}

FormatSupport usdSupport()
{
    using enum Content;
    using Map = MapKind;
    return {"USD",
            {Meshes, HiddenMeshes, Polygons, Points, MoreUvSets, MoreColourSets, VertexAlpha, DualQuaternions,
             InBetweens, MetalRoughness, OcclusionStrength, SingleSides, MirroredTiling, Credits, BlindData, Variants,
             CrowdDescription, ClipLoops},
            {Map::Colour, Map::Opacity, Map::Normal, Map::MetalRoughness, Map::Metal, Map::Roughness, Map::Occlusion,
             Map::Emission}};
}

} // namespace

void addHeader(Layer& layer, const Stage& stage, std::string_view defaultPrim, double seconds)
{
    const std::string copyright = creditLine(*stage.character.notes);
    layer.line(fmt::format(R"(#usda 1.0
(
    defaultPrim = "{0}"
    doc = "Written by Rigwright"{3}
    metersPerUnit = 1
    upAxis = "Y"
    startTimeCode = 0
    endTimeCode = {1}
    framesPerSecond = {2}
    timeCodesPerSecond = {2}
)
)",
                           defaultPrim, std::ceil(seconds * stage.framesPerSecond - 1e-3) + 0.0, stage.framesPerSecond,
                           copyright.empty() ? ""
                                             : fmt::format("\n    customLayerData = {{ string copyright = {} }}",
                                                           stringLiteral(copyright))));
}

void addSkeleton(Layer& layer, const Stage& stage)
{
    const Skeleton& skeleton = stage.rig.skeleton;
    std::vector<std::string> names;
    std::vector<Affine> rest;
    for (const Bone& bone : skeleton) {
        names.push_back(stringLiteral(bone.name));
        rest.push_back(toAffine(bone.parentFromBone));
    }
    layer.begin(R"(def Skeleton "Skeleton")", {R"(prepend apiSchemas = ["SkelBindingAPI"])"});
    layer.array("uniform token[] joints = ", stage.joints);
    layer.array("uniform token[] jointNames = ", names);
    layer.array("uniform matrix4d[] restTransforms = ", rest);
    layer.array("uniform matrix4d[] bindTransforms = ", stage.rig.bind);
    layer.end();
}

Result<Diagnostics> exportStage(const Character& character, const fs::path& file, const fs::path& textureFolder,
                                const Progress& progress, const StageWriter& write)
{
    TextureFolder textures(textureFolder);
    const auto encode = [&](const Character& fitted, const ByteSink& sink) -> Result<Diagnostics> {
        auto rig = makeBoundRig(fitted, characterFromSource(character.space), progress);
        if (!rig)
            return failure(rig.error());
        auto links = textures.write(fitted);
        if (!links)
            return failure(links.error());
        Stage stage{.character = fitted,
                    .rig = *rig,
                    .root = '/' + identifierFrom(character.name.empty() ? "Character" : character.name),
                    .joints = jointPathsOf(rig->skeleton, rig->losses),
                    .channels = channelsOf(*rig),
                    .textureLinks = std::move(*links)};
        Layer layer(sink);
        return write(layer, stage, rig->losses).map([&] {
            layer.flush();
            return rig->losses;
        });
    };
    auto losses = writeExport(character, usdSupport(), file, progress, encode);
    if (losses)
        textures.keep();
    return losses;
}

} // namespace rigwright::usd
