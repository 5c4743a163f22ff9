#include "core/skin/weight_brush.hpp"

#include "core/character/skinning.hpp"
#include "core/skin/mesh_weights.hpp"
#include "core/skin/point_tree.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/surface.hpp"
#include "core/skin/vertex_weights.hpp"
#include "core/skin/weight_paint.hpp"

#include <algorithm>
#include <set>

namespace rigwright {
namespace {

using VertexShares = std::map<std::uint32_t, double>;

void keepMost(double& kept, double share)
{
    kept = std::max(kept, share);
}

/// The parts of one mesh as one list of vertices, whose weights count bones.
class PaintedMesh {
public:
    PaintedMesh(const Character& character, const std::string& name)
    {
        const std::vector<Mesh> parts = partsNamed(character, name);
        const MeshBinding binding = bindingOf(character, parts);
        m_midplane = midplaneOf(character, binding.sourceFromBone);
        for (std::size_t mesh = 0, part = 0; mesh < character.meshes.size(); ++mesh)
            if (character.meshes[mesh].name == name)
                add(mesh, character.meshes[mesh], binding.sourceFromPart[part++]);
    }

    /// Where one of the character's meshes starts in the list.
    [[nodiscard]] std::optional<std::uint32_t> firstOf(std::size_t mesh) const
    {
        return m_firsts.contains(mesh) ? std::optional(m_firsts.at(mesh)) : std::nullopt;
    }
    [[nodiscard]] BoneIndex twinOf(BoneIndex bone) const { return BoneIndex{m_midplane.twins[toSize(bone)]}; }

    /// Each vertex takes the share that lies at its mirror image, so the sides need not have the same vertices.
    [[nodiscard]] VertexShares imageOf(const VertexShares& shares) const
    {
        Eigen::AlignedBox3f all;
        Eigen::AlignedBox3f stroke;
        for (const Vec3f& position : m_bound)
            all.extend(position);
        for (const auto& [vertex, share] : shares)
            stroke.extend(m_bound[vertex]);
        const float reach = all.diagonal().norm() / 50;
        const PointTree tree(m_bound);
        const Vec3f left = m_midplane.left.cast<float>();
        VertexShares image;
        for (std::uint32_t vertex = 0; vertex < m_bound.size(); ++vertex) {
            const Vec3f at = m_bound[vertex] - 2 * left.dot(m_bound[vertex] - m_midplane.point.cast<float>()) * left;
            const auto other = stroke.exteriorDistance(at) < reach ? tree.nearest(at, reach) : std::nullopt;
            if (other && shares.contains(*other))
                image[vertex] = shares.at(*other);
        }
        return image;
    }

    void shift(const VertexShares& shares, const WeightBrush& brush, BoneIndex bone, std::optional<BoneIndex> heir)
    {
        const auto own = static_cast<std::uint32_t>(bone);
        for (const auto& [vertex, share] : shares) {
            const auto amount = static_cast<float>(share * brush.strength);
            std::vector<Influence> list = weightsAt(vertex);
            const auto found = std::ranges::find(list, own, &Influence::joint);
            const float had = found == list.end() ? 0 : found->weight;
            const float wanted = brush.mode == BrushMode::Add ? had + (1 - had) * amount : had * (1 - amount);
            std::erase_if(list, [&](const Influence& influence) { return influence.joint == own; });
            if (wanted == had || (list.empty() && had > 0 && !heir))
                continue;
            for (Influence& influence : list)
                influence.weight *= (1 - wanted) / std::max(1 - had, 1e-9F);
            if (list.empty() && had > 0)
                list.push_back({static_cast<std::uint32_t>(*heir), 1 - wanted});
            list.push_back({own, wanted});
            m_changed[vertex] = std::move(list);
        }
    }

    void smooth(const VertexShares& shares, double strength)
    {
        const MeshSurface surface(m_bound, m_triangles);
        for (int pass = 0; pass < 3; ++pass) {
            auto next = m_changed;
            for (const auto& [vertex, share] : shares) {
                const auto neighbours = surface.neighbours(surface.firstAt(vertex));
                const auto amount = static_cast<float>(neighbours.empty() ? 0 : 0.8 * share * strength);
                std::vector<Influence>& list = next[vertex] = weightsAt(vertex);
                for (Influence& influence : list)
                    influence.weight *= 1 - amount;
                for (const std::uint32_t neighbour : neighbours)
                    for (const auto& [joint, weight] : weightsAt(neighbour))
                        addInfluence(list, {joint, weight * amount / static_cast<float>(neighbours.size())});
            }
            m_changed = std::move(next);
        }
    }

    [[nodiscard]] PaintedWeights changes() const
    {
        PaintedWeights painted;
        for (const auto& [vertex, list] : m_changed)
            painted[{m_own[vertex].x(), m_own[vertex].y(), m_own[vertex].z()}] = list;
        return painted;
    }

private:
    void add(std::size_t index, const Mesh& mesh, const Affine& sourceFromPart)
    {
        const auto first = m_firsts[index] = static_cast<std::uint32_t>(m_own.size());
        for (const auto& [a, b, c] : mesh.geometry->triangles)
            m_triangles.push_back({first + a, first + b, first + c});
        std::vector<Influence> list;
        for (std::size_t vertex = 0; const Vec3f& position : mesh.geometry->positions) {
            m_own.push_back(position);
            m_bound.emplace_back((sourceFromPart * position.cast<double>()).cast<float>());
            list.clear();
            for (const auto& [joint, weight] : mesh.geometry->influencesOf(vertex++))
                if (const auto bone = weight > 0 ? mesh.joints[joint].bone : std::nullopt)
                    addInfluence(list, {static_cast<std::uint32_t>(*bone), weight});
            m_weights.add(list, mostBonesPerVertex);
        }
    }

    [[nodiscard]] std::vector<Influence> weightsAt(std::uint32_t vertex) const
    {
        return m_changed.contains(vertex) ? m_changed.at(vertex)
                                          : std::vector(m_weights[vertex].begin(), m_weights[vertex].end());
    }

    Midplane m_midplane;
    std::map<std::size_t, std::uint32_t> m_firsts;
    std::vector<Vec3f> m_own;   ///< In its part's space.
    std::vector<Vec3f> m_bound; ///< In the source's.
    std::vector<MeshTriangle> m_triangles;
    VertexWeights m_weights;
    std::map<std::uint32_t, std::vector<Influence>> m_changed;
};

void paintMesh(PaintedMesh& mesh, VertexShares shares, const Skeleton& skeleton, const WeightBrush& brush,
               std::optional<BoneIndex> bone)
{
    VertexShares image = brush.mirrored ? mesh.imageOf(shares) : VertexShares();
    if (brush.mode == BrushMode::Smooth || mesh.twinOf(*bone) == *bone)
        for (const auto& [vertex, share] : std::exchange(image, {}))
            keepMost(shares[vertex], share);
    if (brush.mode == BrushMode::Smooth) {
        mesh.smooth(shares, brush.strength);
        return;
    }
    mesh.shift(shares, brush, *bone, skeleton[*bone].parent);
    mesh.shift(image, brush, mesh.twinOf(*bone), skeleton[mesh.twinOf(*bone)].parent);
}

} // namespace

void WeightStroke::dab(std::span<const GrabbedVertex> vertices)
{
    for (const auto& [place, share] : vertices)
        keepMost(m_shares[place.mesh][place.vertex], share);
}

Status WeightStroke::paint(Character& character, const WeightBrush& brush, std::optional<BoneIndex> bone) const
{
    if (!bone && brush.mode != BrushMode::Smooth)
        return refusal("select the one bone to paint for");
    std::set<std::string> names;
    for (const auto& [mesh, shares] : m_shares)
        names.insert(character.meshes.at(mesh).name);
    for (const std::string& name : names) {
        PaintedMesh painted(character, name);
        VertexShares shares;
        for (const auto& [mesh, vertices] : m_shares)
            if (const auto first = painted.firstOf(mesh))
                for (const auto& [vertex, share] : vertices)
                    shares[*first + vertex] = share;
        paintMesh(painted, std::move(shares), character.skeleton, brush, bone);
        Weighting weighting = weightingOf(character, name);
        paintOver(weighting, painted.changes());
        if (Status set = setWeighting(character, weighting); !set)
            return set;
    }
    return {};
}

} // namespace rigwright
