#include "tests/support/rig_sketch.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace rigwright::test {

RigSketch::RigSketch()
{
    m_character.source.statedSpace = {.up = Vec3::UnitY(), .front = Vec3::UnitZ(), .metresPerUnit = 1};
}

RigSketch::RigSketch(Character character)
    : m_character(std::move(character)), m_rest(restInCharacter(m_character)), m_skinned(!m_character.meshes.empty())
{
}

RigSketch& RigSketch::chain(std::string_view parent, const std::vector<SketchedJoint>& joints, const Girth& girth)
{
    Skeleton& skeleton = m_character.skeleton;
    std::optional<BoneIndex> bone = findBone(skeleton, parent);
    if (!bone && !parent.empty())
        throw std::invalid_argument(fmt::format("no bone is named '{}'", parent));
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const auto& [name, at] = joints[i];
        const Affine above = bone ? m_rest[*bone] : characterFromSource(m_character.space);
        const Vec3 offset = safeInverse(above) * at;
        if (name.empty()) {
            skeleton[*bone].endInBone = offset;
            break;
        }
        bone = skeleton.add(makeBone(name, bone, {offset}));
        m_character.boneSettings.add({});
        m_rest.add(above * Eigen::Translation3d(offset));
        if (m_skinned && girth.width > 0)
            addSkin(*bone, at, i + 1 < joints.size() ? joints[i + 1].at : at, girth);
    }
    return *this;
}

RigSketch& RigSketch::pair(std::string_view parent, const std::vector<SketchedJoint>& joints, const Girth& girth)
{
    for (const std::string suffix : {"_l", "_r"}) {
        std::vector<SketchedJoint> side = joints;
        for (auto& [name, at] : side) {
            name += name.empty() ? "" : suffix;
            at.x() *= suffix == "_l" ? 1 : -1;
        }
        const std::string sided = std::string(parent) + suffix;
        chain(findBone(m_character.skeleton, sided) ? std::string_view(sided) : parent, side, girth);
    }
    return *this;
}

void RigSketch::addSkin(BoneIndex bone, const Vec3& from, const Vec3& to, const Girth& girth)
{
    const Vec3 along = directionOr(to - from, Vec3::UnitZ());
    const Vec3 across = directionOr(along.cross(Vec3::UnitY()), Vec3::UnitX());
    const Vec3 over = along.cross(across) * girth.thickness.value_or(girth.width);
    auto geometry = std::make_shared<Geometry>();
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        for (const Vec3& out : {Vec3(across * girth.width), Vec3(-across * girth.width), over, Vec3(-over)}) {
            geometry->positions.emplace_back((from + share * (to - from) + out).cast<float>());
            geometry->normals.emplace_back(out.normalized().cast<float>());
            geometry->influences.push_back({0, 1});
        }
    }
    m_character.meshes.push_back({.name = fmt::format("skin{}", toSize(bone)),
                                  .geometry = std::move(geometry),
                                  .joints = {{bone, safeInverse(m_rest[bone])}}});
}

std::vector<SketchedJoint> strand(std::string_view name, const Vec3& from, const Vec3& to, int count)
{
    std::vector<SketchedJoint> joints;
    for (int i = 0; i <= count; ++i)
        joints.push_back({i < count ? fmt::format("{}{}", name, i + 1) : "", from + (to - from) * i / count});
    return joints;
}

} // namespace rigwright::test
