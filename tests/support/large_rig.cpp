#include "tests/support/large_rig.hpp"

#include "tests/support/bodies.hpp"
#include "tests/support/rig_sketch.hpp"

#include <fmt/format.h>

#include <cmath>

namespace rigwright::test {
namespace {

constexpr std::uint32_t tubeSides = 16;

void addTube(Geometry& skin, std::array<BoneIndex, 2> bones, const Vec3& from, const Vec3& to, std::uint32_t rings)
{
    const Vec3 axis = directionOr(to - from, Vec3::UnitY());
    const auto first = static_cast<std::uint32_t>(skin.positions.size());
    for (std::uint32_t vertex = 0; vertex < rings * tubeSides; ++vertex) {
        const std::uint32_t ring = vertex / tubeSides;
        const double along = static_cast<double>(ring) / (rings - 1);
        const Vec3 normal = rotationAbout(axis, 2 * std::numbers::pi * vertex / tubeSides) * axis.unitOrthogonal();
        skin.positions.emplace_back((from + along * (to - from) + 0.12 * (to - from).norm() * normal).cast<float>());
        skin.normals.emplace_back(normal.cast<float>());
        const auto handedOn = static_cast<float>(along * along / 2);
        skin.influences.push_back({static_cast<std::uint32_t>(bones[0]), 1 - handedOn});
        skin.influences.push_back({static_cast<std::uint32_t>(bones[1]), handedOn});
        const std::uint32_t beside = first + ring * tubeSides + (vertex + 1) % tubeSides;
        if (ring + 1 < rings) {
            skin.triangles.push_back({first + vertex, beside, beside + tubeSides});
            skin.triangles.push_back({first + vertex, beside + tubeSides, first + vertex + tubeSides});
        }
    }
}

Clip swayOf(const Skeleton& skeleton)
{
    KeyedMotion motion;
    Clip clip{.name = "Sway", .duration = 1};
    for (const BoneIndex bone : skeleton.indices()) {
        const Quat& rest = skeleton[bone].parentFromBone.rotation;
        const Quat bent = rest * rotationAbout(Vec3::UnitX(), 0.05);
        motion.tracks.push_back({.rotation = {.times = {0, 0.5, 1},
                                              .values = {rest.cast<float>(), bent.cast<float>(), rest.cast<float>()}}});
        clip.trackBones.emplace_back(bone);
    }
    clip.motion = std::make_shared<const Motion>(std::move(motion));
    return clip;
}

} // namespace

Character humanWithBones(std::size_t bones)
{
    RigSketch rig(bodyNamed("game mannequin").character);
    const auto count = [&] { return rig.character().skeleton.size(); };
    while (count() + 10 <= bones) {
        const auto turn = static_cast<double>(count());
        const Vec3 out(0.02 + 0.07 * std::abs(std::sin(turn)), 0, 0.08 * std::cos(turn));
        const Vec3 scalp = Vec3(0, 1.7, 0) + out;
        rig.pair("head", strand(fmt::format("hair{}_", count()), scalp, scalp + out - Vec3(0, 0.3, 0), 5), {0.005});
    }
    while (count() < bones)
        rig.chain("head", {{fmt::format("face{}", count()), {0, 1.62, 0.09}}});
    return rig.character();
}

void dressInTubes(Character& character, std::size_t vertices)
{
    const Skeleton& skeleton = character.skeleton;
    const ModelPose rest = toModel(skeleton, restPose(skeleton));
    const auto rings = static_cast<std::uint32_t>(std::max<std::size_t>(2, vertices / skeleton.size() / tubeSides + 1));
    Geometry skin{.influencesPerVertex = 2};
    Mesh mesh{.name = "Tubes"};
    for (const BoneIndex bone : skeleton.indices()) {
        mesh.joints.push_back({bone, safeInverse(rest[bone])});
        if (const auto parent = skeleton[bone].parent; parent && skeleton[*parent].parent)
            addTube(skin, {*parent, bone}, rest[*parent].translation(), rest[bone].translation(), rings);
    }
    mesh.geometry = std::make_shared<const Geometry>(std::move(skin));
    character.meshes = {std::move(mesh)};
    character.clips.add(swayOf(skeleton));
}

} // namespace rigwright::test
