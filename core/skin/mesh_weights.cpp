#include "core/skin/mesh_weights.hpp"

#include "core/character/bone_frame.hpp"
#include "core/character/skinning.hpp"
#include "core/mapping/edits/mirror.hpp"
#include "core/skin/surface.hpp"
#include "core/skin/vertex_moves.hpp"
#include "core/skin/weight_paint.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace rigwright {
namespace {

bool liesUndeformed(const Mesh& part, const ModelPose& sourceFromBone)
{
    const std::vector<Affine> matrices = skinningMatrices(part, sourceFromBone, Affine::Identity());
    const auto& positions = part.geometry->positions;
    Bounds bounds;
    for (std::size_t vertex = 0; vertex < positions.size(); vertex += 1 + positions.size() / 256)
        bounds.extend(positions[vertex].cast<double>());
    return bounds.isEmpty() || std::ranges::all_of(matrices, [&](const Affine& matrix) {
               const double tolerance = 1e-3 * (matrices[0].linear() * bounds.diagonal()).norm();
               return matrix.linear().isApprox(matrices[0].linear(), 1e-3) &&
                      (matrix * bounds.center() - matrices[0] * bounds.center()).norm() <= tolerance;
           });
}

/// Its weights count bones, and one past the last stands for none.
class Weigher {
public:
    explicit Weigher(const WeightJob& job) : m_job(job)
    {
        for (std::size_t part = 0; part < job.parts.size(); ++part) {
            const Eigen::Affine3f sourceFromPart(Eigen::Matrix4f(job.sourceFromPart[part].cast<float>()));
            for (const Vec3f& position : job.parts[part].geometry->positions)
                m_positions.emplace_back(sourceFromPart * position);
        }
    }

    std::vector<WeightedPart> run(std::shared_ptr<const MeshSurface>& surface)
    {
        const Weighting& weighting = m_job.weighting;
        VertexWeights weights = startingWeights();
        if (weighting.smoothingPasses > 0 && !surface)
            surface = makeSurface();
        for (std::uint32_t pass = 0; pass < weighting.smoothingPasses; ++pass)
            weights = smoothed(weights, *surface);
        if (weighting.mirror != WeightMirror::None) {
            const auto& [point, left, twins] = m_job.midplane;
            const Vec3 kept = weighting.mirror == WeightMirror::LeftToRight ? left : Vec3(-left);
            const Eigen::Hyperplane<float, 3> plane(kept.cast<float>(), static_cast<float>(-kept.dot(point)));
            weights = mirrored(weights, m_positions, {plane, twins});
        }
        if (!m_job.spreads.empty() || !weighting.paint.empty())
            weights = spreadAndPainted(weights);
        if (weighting.pruneBelow > 0 || weighting.bonesPerVertex < mostBonesPerVertex)
            weights = pruned(weights, static_cast<float>(weighting.pruneBelow), weighting.bonesPerVertex);
        std::vector<WeightedPart> parts = split(weights);
        parts.front().strayPaint = m_strayPaint;
        return parts;
    }

private:
    [[nodiscard]] std::uint32_t numberOf(std::optional<BoneIndex> bone) const
    {
        return bone ? static_cast<std::uint32_t>(*bone) : m_job.boneCount;
    }

    VertexWeights startingWeights()
    {
        const Weighting& weighting = m_job.weighting;
        FalloffWeights falloff;
        if (weighting.origin == WeightOrigin::Falloff)
            falloff = falloffWeights(m_positions, m_job.capsules.capsules, m_job.curve,
                                     weighting.unreachedToNearest ? Unreached::ToNearest : Unreached::Left);
        m_unreached = std::move(falloff.unreached);

        VertexWeights weights;
        std::vector<Influence> list;
        for (const Mesh& part : m_job.parts) {
            for (std::size_t vertex = 0; vertex < part.geometry->positions.size(); ++vertex) {
                list.clear();
                if (weighting.origin == WeightOrigin::OneBone)
                    list.push_back({numberOf(weighting.bone), 1});
                else if (weighting.origin == WeightOrigin::Falloff)
                    for (const Influence& influence : falloff.weights[weights.size()])
                        list.push_back({numberOf(m_job.capsules.bones[influence.joint]), influence.weight});
                if (list.empty())
                    addFileWeights(part, vertex, list, weights);
                else
                    weights.addAsIs(list);
            }
        }
        return weights;
    }

    VertexWeights spreadAndPainted(const VertexWeights& weights)
    {
        std::vector<const PaintedVertex*> paint;
        std::vector<Vec3f> places;
        for (const PaintedVertex& painted : m_job.weighting.paint | std::views::join) {
            paint.push_back(&painted);
            places.emplace_back(painted.at.cast<float>());
        }
        std::set<std::uint32_t> found;
        VertexWeights result;
        std::vector<Influence> list;
        for (const Mesh& part : m_job.parts) {
            for (const auto& match : matchPlaces(*part.geometry, places)) {
                const std::size_t vertex = result.size();
                list.assign(weights[vertex].begin(), weights[vertex].end());
                for (const TwistSpread& spread : m_job.spreads)
                    spread.apply(m_positions[vertex].cast<double>(), list);
                if (match) {
                    list = influencesOf(*paint[*match]);
                    found.insert(*match);
                }
                result.add(list, mostBonesPerVertex);
            }
        }
        m_strayPaint = paint.size() - found.size();
        return result;
    }

    void addFileWeights(const Mesh& part, std::size_t vertex, std::vector<Influence>& list, VertexWeights& to) const
    {
        for (const Influence& influence : part.geometry->influencesOf(vertex))
            if (influence.weight > 0)
                addInfluence(list, {numberOf(part.joints[influence.joint].bone), influence.weight});
        if (list.empty())
            list.push_back({m_job.boneCount, 1});
        to.add(list, mostBonesPerVertex);
    }

    [[nodiscard]] std::shared_ptr<const MeshSurface> makeSurface() const
    {
        std::vector<MeshTriangle> triangles;
        for (std::uint32_t first = 0; const Mesh& part : m_job.parts) {
            for (const MeshTriangle& triangle : part.geometry->triangles)
                triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
            first += static_cast<std::uint32_t>(part.geometry->positions.size());
        }
        return std::make_shared<const MeshSurface>(m_positions, triangles);
    }

    [[nodiscard]] std::vector<WeightedPart> split(const VertexWeights& weights) const
    {
        std::vector<WeightedPart> results;
        for (std::size_t first = 0; const Mesh& part : m_job.parts) {
            WeightedPart& result = results.emplace_back();
            auto geometry = std::make_shared<Geometry>(*part.geometry);
            weights.writeInto(*geometry, first, [&](std::uint32_t number) {
                const auto bone = number < m_job.boneCount ? std::optional(BoneIndex{number}) : std::nullopt;
                const auto own = std::ranges::find(part.joints, bone, &SkinJoint::bone);
                if (own != part.joints.end())
                    return static_cast<std::uint32_t>(own - part.joints.begin());
                result.moreJoints.push_back(bone);
                return static_cast<std::uint32_t>(part.joints.size() + result.moreJoints.size() - 1);
            });
            const std::size_t end = first + geometry->positions.size();
            for (const std::uint32_t vertex : m_unreached)
                if (vertex >= first && vertex < end)
                    result.unreached.push_back(static_cast<std::uint32_t>(vertex - first));
            result.geometry = std::move(geometry);
            first = end;
        }
        return results;
    }

    const WeightJob& m_job;
    std::vector<Vec3f> m_positions; ///< Part after part.
    std::vector<std::uint32_t> m_unreached;
    std::size_t m_strayPaint = 0;
};

} // namespace

MeshBinding bindingOf(const Project& project, std::span<const Mesh> parts)
{
    const Skeleton& skeleton = project.skeleton;
    MeshBinding binding{toModel(skeleton, restPose(skeleton))};
    if (!std::ranges::all_of(parts, [&](const Mesh& part) { return liesUndeformed(part, binding.sourceFromBone); }))
        binding.sourceFromBone = toModel(skeleton, sourcePose(skeleton, &SourcePoses::bind));
    for (const Mesh& part : parts) {
        const std::vector<Affine> matrices = skinningMatrices(part, binding.sourceFromBone, Affine::Identity());
        const auto& influences = part.geometry->influences;
        binding.sourceFromPart.push_back(influences.empty() ? Affine::Identity() : matrices[influences[0].joint]);
    }
    return binding;
}

std::vector<Mesh> partsNamed(const Character& character, std::string_view mesh)
{
    std::vector<Mesh> parts;
    std::ranges::copy_if(character.meshes, std::back_inserter(parts),
                         [&](const Mesh& part) { return part.name == mesh; });
    return parts;
}

Midplane midplaneOf(const Character& character, const ModelPose& sourceFromBone)
{
    const std::vector<TwinBones> twins = twinBones(character);
    Midplane plane{twins.empty() ? Vec3(sourceFromBone[BoneIndex()].translation()) : Vec3(Vec3::Zero()),
                   (characterFromSource(character.space).linear().transpose() * Vec3::UnitX()).normalized(),
                   std::vector<std::uint32_t>(character.skeleton.size() + 1)};
    std::iota(plane.twins.begin(), plane.twins.end(), 0U);
    for (const auto& [left, right] : twins) {
        std::swap(plane.twins[toSize(left)], plane.twins[toSize(right)]);
        plane.point += (sourceFromBone[left].translation() + sourceFromBone[right].translation()) /
                       (2.0 * static_cast<double>(twins.size()));
    }
    return plane;
}

BoneCapsules capsulesIn(const Character& character, const ModelPose& pose)
{
    const PerBone<BoneExtent> extents = boneExtents(character);
    BoneCapsules found;
    for (const BoneIndex bone : character.skeleton.indices()) {
        if (const BoneSkinning& own = *character.boneSettings[bone].skinning; own.hasFalloff) {
            const BoneFrame frame = frameOf(extents[bone], pose[bone]);
            found.bones.push_back(bone);
            found.capsules.push_back({frame.pivot, frame.end, own.atPivot, own.atEnd});
        }
    }
    return found;
}

WeightJob makeWeightJob(const Character& character, const Weighting& weighting, std::vector<Mesh> parts,
                        const MeshBinding& binding)
{
    WeightJob job{.weighting = weighting,
                  .parts = std::move(parts),
                  .boneCount = static_cast<std::uint32_t>(character.skeleton.size())};
    for (const Affine& sourceFromPart : binding.sourceFromPart)
        job.sourceFromPart.push_back(sourceFromPart.matrix());
    if (weighting.origin == WeightOrigin::Falloff) {
        job.curve = character.skin->falloff;
        job.capsules = capsulesIn(character, binding.sourceFromBone);
    }
    if (weighting.mirror != WeightMirror::None)
        job.midplane = midplaneOf(character, binding.sourceFromBone);
    if (weighting.origin != WeightOrigin::OneBone)
        job.spreads = twistSpreads(character, binding.sourceFromBone,
                                   weighting.origin == WeightOrigin::File ? job.parts : std::span<const Mesh>());
    return job;
}

std::vector<WeightedPart> weighParts(const WeightJob& job, std::shared_ptr<const MeshSurface>& surface)
{
    return Weigher(job).run(surface);
}

} // namespace rigwright
