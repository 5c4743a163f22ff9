#include "core/crowd/crowd.hpp"
#include "core/formats/usd/parts.hpp"
#include "core/formats/usd/write_usda.hpp"
#include "core/retarget/ground.hpp"
#include "core/skin/variants.hpp"

#include <fmt/format.h>

namespace rigwright {
namespace usd {
namespace {

constexpr double shotFramesPerSecond = 24;

Vec3 asHalves(const Vec3& scale)
{
    return scale.cast<Eigen::half>().cast<double>();
}

/// Numbers are most of the file, and none needs more than five decimals once it has been multiplied by `scale`.
template <class Vector>
auto shortened(const Vector& numbers, double scale = 1)
{
    const double steps = 1e5 * std::pow(10, std::round(std::log10(std::max(scale, 1.0))));
    return ((numbers.array() * steps).round() / steps + 0.0).template cast<float>().matrix().eval();
}

class CrowdWriter {
public:
    CrowdWriter(Layer& layer, const Stage& stage, const Character& character, Crowd& crowd)
        : m_layer(layer), m_stage(stage), m_character(character), m_crowd(crowd)
    {
        const Skeleton& skeleton = stage.rig.skeleton;
        const ModelPose own = restInCharacter(character);
        const ModelPose written = toModel(skeleton, restPose(skeleton));
        const BoneMap bones = matchByName(skeleton, character.skeleton);
        for (const BoneIndex joint : skeleton.indices()) {
            // A root that was added for loose skin goes along with the one under it.
            const BoneIndex bone = bones[joint].value_or(includedBones(character).front());
            m_joints.add({bone, safeInverse(own[bone]) * written[joint]});
        }
    }

    Status write(const Progress& progress)
    {
        addHeader(m_layer, m_stage, "Crowd", m_crowd.settings().seconds);
        m_layer.begin("class SkelRoot " + stringLiteral(m_stage.root.substr(1)));
        addSkeleton(m_layer, m_stage);
        addMeshes(m_layer, m_stage, addMaterials(m_layer, m_stage));
        m_layer.end();

        m_layer.begin(R"(def Xform "Crowd")", {R"(kind = "assembly")"});
        const std::size_t count = m_crowd.members().size();
        for (std::size_t member = 0; member < count; ++member) {
            if (progress.cancelled())
                return cancellation();
            progress.report(static_cast<double>(member) / static_cast<double>(count));
            addMember(member);
        }
        if (m_crowd.hills().height > 0)
            addGround();
        m_layer.end();
        for (const auto& [worn, number] : m_picks)
            addPick(worn, number);
        return {};
    }

private:
    struct Joint {
        BoneIndex bone{};
        Affine boneFromJoint;
    };

    /// An attribute's values, by frame and then by joint.
    template <class Value>
    using Samples = std::vector<std::vector<Value>>;

    void addPick(const std::set<std::string>& worn, std::size_t number)
    {
        m_layer.begin(fmt::format(R"(class "Pick{}")", number),
                      {fmt::format("prepend references = <{}>", m_stage.root)});
        m_layer.begin(R"(over "Meshes")");
        Names names;
        for (const BoundMesh& mesh : m_stage.rig.meshes) {
            if (const std::string name = names.take(mesh.name); !worn.contains(mesh.name)) {
                m_layer.begin("over " + stringLiteral(name), {"active = false"});
                m_layer.end();
            }
        }
        m_layer.end();
        m_layer.end();
    }

    template <class Value>
    void addSamples(const std::string& attribute, const Samples<Value>& frames)
    {
        m_layer.array(attribute + " = ", frames.front());
        if (std::ranges::count(frames, frames.front()) == std::ssize(frames))
            return;
        m_layer.begin(attribute + ".timeSamples =");
        for (std::size_t frame = 0; frame < frames.size(); ++frame)
            m_layer.array(fmt::format("{}: ", frame), frames[frame], ",");
        m_layer.end();
    }

    void addMember(std::size_t member)
    {
        const auto frames =
            static_cast<std::size_t>(std::ceil(m_crowd.settings().seconds * shotFramesPerSecond - 1e-3)) + 1;
        Samples<Vec3f> translations(frames);
        Samples<Quatf> rotations(frames);
        Samples<Vec3f> scales(frames);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const double seconds =
                std::min(static_cast<double>(frame) / shotFramesPerSecond, m_crowd.settings().seconds);
            const ModelPose& posed = m_crowd.plainPoseOf(member, seconds);
            ModelPose wanted;
            for (const auto& [bone, boneFromJoint] : m_joints)
                wanted.add(posed[bone] * boneFromJoint);
            const Pose pose = plainPose(m_stage.rig.skeleton, wanted, asHalves);
            for (const BoneIndex joint : pose.indices()) {
                const Transform& local = pose[joint];
                const auto parent = m_stage.rig.skeleton[joint].parent;
                const double scaleAbove = parent ? wanted[*parent].linear().colwise().norm().maxCoeff() : 1;
                translations[frame].push_back(shortened(local.translation, scaleAbove));
                rotations[frame].emplace_back(shortened(local.rotation.coeffs()));
                scales[frame].emplace_back(local.scale.cast<float>());
            }
        }

        const CrowdMember& who = m_crowd.members()[member];
        const std::string name = fmt::format("Member{}", member);
        m_layer.begin("def Xform " + stringLiteral(name), {R"(kind = "component")"});
        m_layer.begin(R"(def SkelAnimation "Animation")");
        m_layer.array("uniform token[] joints = ", m_stage.joints);
        addSamples("float3[] translations", translations);
        addSamples("quatf[] rotations", rotations);
        addSamples("half3[] scales", scales);
        if (!m_stage.channels.empty()) {
            m_layer.array("uniform token[] blendShapes = ",
                          m_stage.channels | std::views::transform(&ShapeChannel::token));
            m_layer.array("float[] blendShapeWeights = ",
                          m_stage.channels | std::views::transform(&ShapeChannel::defaultWeight));
        }
        m_layer.end();

        const std::size_t pick = m_picks.try_emplace(wornMeshes(m_character, who.seed), m_picks.size()).first->second;
        m_layer.begin(R"(def SkelRoot "Body")", {R"(prepend apiSchemas = ["SkelBindingAPI"])", "instanceable = true",
                                                 fmt::format("prepend references = </Pick{}>", pick)});
        m_layer.line(fmt::format("rel skel:animationSource = </Crowd/{}/Animation>", name));
        if (m_crowd.settings().tint)
            m_layer.line(
                fmt::format("color3f primvars:tint = ({}, {}, {})", who.colour.red, who.colour.green, who.colour.blue));
        m_layer.end();
        m_layer.end();
    }

    void addGround()
    {
        const Hills& hills = m_crowd.hills();
        const double radius = m_crowd.radius();
        const auto side = static_cast<std::uint32_t>(std::clamp(80 * radius / hills.wavelength, 8.0, 600.0));
        std::vector<Vec3f> points;
        std::vector<std::uint32_t> corners;
        for (std::uint32_t row = 0; row <= side; ++row) {
            for (std::uint32_t column = 0; column <= side; ++column) {
                const double x = radius * (2.0 * column / side - 1);
                const double z = radius * (2.0 * row / side - 1);
                if (const auto here = static_cast<std::uint32_t>(points.size()); row < side && column < side)
                    corners.insert(corners.end(), {here, here + side + 1, here + side + 2, here + 1});
                points.push_back(shortened(Vec3(x, groundHeight(hills, x, z), z)));
            }
        }
        const Vec3f corner = Vec3(radius, hills.height, radius).cast<float>();
        m_layer.begin(R"(def Mesh "Ground")");
        m_layer.line(R"(uniform token subdivisionScheme = "none")");
        m_layer.array("float3[] extent = ", std::array{Vec3f(-corner), corner});
        m_layer.array("int[] faceVertexCounts = ", std::vector<std::uint32_t>(corners.size() / 4, 4));
        m_layer.array("int[] faceVertexIndices = ", corners);
        m_layer.array("point3f[] points = ", points);
        m_layer.end();
    }

    Layer& m_layer;
    const Stage& m_stage;
    const Character& m_character;
    Crowd& m_crowd;
    PerBone<Joint> m_joints; ///< By the bones that are written.
    std::map<std::set<std::string>, std::size_t> m_picks;
};

} // namespace
} // namespace usd

Result<Diagnostics> writeCrowdUsda(const Character& character, Crowd& crowd, const std::filesystem::path& file,
                                   const std::filesystem::path& textureFolder, const Progress& progress)
{
    Character still = character;
    still.clips = {};
    still.hiddenMeshes.clear();
    const auto write = [&](usd::Layer& layer, usd::Stage& stage, Diagnostics&) {
        stage.root = "/Character";
        stage.framesPerSecond = usd::shotFramesPerSecond;
        return usd::CrowdWriter(layer, stage, character, crowd).write(progress);
    };
    return usd::exportStage(still, file, textureFolder, progress.step(0, 0), write);
}

} // namespace rigwright
