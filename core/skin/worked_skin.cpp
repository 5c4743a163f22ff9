#include "core/skin/worked_skin.hpp"

#include "core/base/find_by.hpp"
#include "core/character/mesh_file.hpp"
#include "core/skin/mesh_weights.hpp"
#include "core/skin/vertex_moves.hpp"

#include <algorithm>

namespace rigwright {

struct WorkedSkin {
    struct KeyMoves {
        std::string key;
        std::vector<VertexMove> moves;
        bool operator==(const KeyMoves&) const = default;
    };

    struct Part {
        std::shared_ptr<const Geometry> original;
        WeightedPart weighted;
        std::shared_ptr<const Geometry> finished;
    };

    struct Work {
        std::string mesh;
        std::vector<Part> parts;
        std::optional<WeightJob> job;
        std::shared_ptr<const MeshSurface> surface;
        std::vector<KeyMoves> keys;
        std::size_t strayMoves = 0;
        std::size_t bones = 0; ///< In the skeleton that it was weighted to.
        bool done = true;
    };

    std::vector<Work> works;
};

namespace {

using Work = WorkedSkin::Work;

const WorkedSkin& workedSkinOf(const Character& character)
{
    static const WorkedSkin none;
    return character.workedSkin ? *character.workedSkin : none;
}

const Work* findWork(const WorkedSkin& worked, std::string_view mesh)
{
    return findBy(worked.works, mesh, &Work::mesh);
}

const WorkedSkin::Part* findWorkedPart(const WorkedSkin& worked, const Mesh& mesh)
{
    for (const Work& work : worked.works)
        if (const auto found = std::ranges::find(work.parts, mesh.geometry, &WorkedSkin::Part::finished);
            found != work.parts.end())
            return &*found;
    return nullptr;
}

void appendAddedMeshes(Character& character)
{
    for (std::size_t place = 0; place < character.skin->addedMeshes.size(); ++place) {
        AddedMesh& added = character.skin.edit().addedMeshes[place];
        const MeshFile* content = contentOf(character, added);
        if (content == nullptr)
            continue;
        added.textures = texturesToExpect(added.textures.value_or(content->links.missingTextures), content->links);
        for (const MeshFile::Part& part : content->parts) {
            Mesh& mesh = character.meshes.emplace_back(
                Mesh{added.name, part.geometry, {{std::nullopt, toAffine(added.sourceFromFile)}}});
            if (part.material)
                mesh.material = character.materials.add(*part.material);
        }
    }
}

/// Leaves `parts` with the joints that the new weights need. False if that would take too long for the effort: the
/// weights are then those of `before` if they name the same bones, and otherwise the file's.
bool reweigh(const Character& character, const Weighting& weighting, const Work* before, Effort effort,
             std::vector<Mesh>& parts, Work& work)
{
    const MeshBinding binding = bindingOf(character, parts);
    work.job = makeWeightJob(character, weighting, parts, binding);
    work.bones = character.skeleton.size();
    if (before != nullptr)
        work.surface = before->surface;
    const bool known = before != nullptr && before->job == work.job;
    const bool done = known || effort != Effort::Quick || hasFewVertices(parts);
    if (!done && (before == nullptr || before->bones != work.bones)) {
        work.job.reset();
        return false;
    }
    if (!done)
        work.job = before->job;
    std::vector<WeightedPart> fresh =
        done && !known ? weighParts(*work.job, work.surface) : std::vector<WeightedPart>();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (fresh.empty())
            work.parts[i].weighted = before->parts[i].weighted;
        else
            work.parts[i].weighted = std::move(fresh[i]);
        for (const auto bone : work.parts[i].weighted.moreJoints) {
            const Affine& sourceFromPart = binding.sourceFromPart[i];
            parts[i].joints.push_back(
                {bone, bone ? safeInverse(binding.sourceFromBone[*bone]) * sourceFromPart : sourceFromPart});
        }
    }
    return done;
}

/// Every part gets every shape, even an empty one, as the parts of a mesh in a file do.
void addKeyShapes(Work& work)
{
    std::vector<Geometry> shaped;
    shaped.reserve(work.parts.size());
    for (const WorkedSkin::Part& part : work.parts)
        shaped.push_back(*part.weighted.geometry);
    for (const auto& [key, moves] : work.keys) {
        std::vector<bool> found(moves.size());
        for (Geometry& geometry : shaped) {
            const auto matches = matchMoves(geometry, moves);
            for (const auto& match : matches)
                if (match)
                    found[*match] = true;
            geometry.blendShapes.emplace_back(shapeOfMoves(geometry, moves, matches)).name = key;
        }
        work.strayMoves += static_cast<std::size_t>(std::count(found.begin(), found.end(), false));
    }
    for (std::size_t i = 0; i < shaped.size(); ++i)
        work.parts[i].finished = std::make_shared<const Geometry>(std::move(shaped[i]));
}

void reshape(const SkinSettings& settings, const Work* before, Work& work)
{
    for (const Smartskin& smartskin : settings.smartskins)
        for (const SmartKey& key : smartskin.keys)
            if (std::vector<VertexMove> moves = movesOf(key, work.mesh); !moves.empty())
                work.keys.push_back({key.name, std::move(moves)});
    const auto weighted = [](const WorkedSkin::Part& part) { return part.weighted.geometry.get(); };
    if (before != nullptr && before->keys == work.keys &&
        std::ranges::equal(before->parts, work.parts, {}, weighted, weighted)) {
        work.parts = before->parts;
        work.strayMoves = before->strayMoves;
    } else if (work.keys.empty()) {
        for (WorkedSkin::Part& part : work.parts)
            part.finished = part.weighted.geometry;
    } else {
        addKeyShapes(work);
    }
}

bool ridesOnTwistedBone(const Project& project, const Mesh& mesh)
{
    return std::ranges::any_of(project.skeleton.indices(), [&](BoneIndex bone) {
        const auto parent = project.skeleton[bone].parent;
        return project.boneSettings[bone].skinning->twistBone && parent &&
               std::ranges::count(mesh.joints, parent, &SkinJoint::bone) > 0;
    });
}

Work workOn(Character& character, const std::string& name, const Work* before, Effort effort)
{
    std::vector<Mesh> parts = partsNamed(character, name);
    if (before != nullptr &&
        !std::ranges::equal(before->parts, parts, {}, &WorkedSkin::Part::original, &Mesh::geometry))
        before = nullptr;
    Work work{name};
    for (const Mesh& part : parts)
        work.parts.push_back({part.geometry, {part.geometry}});

    const SkinSettings& settings = *character.skin;
    const Weighting* weighting = findBy(settings.weightings, name, &Weighting::mesh);
    const auto isTwisted = [&](const Mesh& part) { return ridesOnTwistedBone(character, part); };
    if (!parts.empty() && (weighting != nullptr || std::ranges::any_of(parts, isTwisted)))
        work.done =
            reweigh(character, weighting != nullptr ? *weighting : Weighting{name}, before, effort, parts, work);
    reshape(settings, before, work);

    for (std::size_t i = 0; Mesh & mesh : character.meshes) {
        if (mesh.name == name) {
            mesh.joints = std::move(parts[i].joints);
            mesh.geometry = work.parts[i++].finished;
        }
    }
    return work;
}

} // namespace

std::set<std::string> workedMeshNames(const Project& project)
{
    const SkinSettings& settings = *project.skin;
    std::set<std::string> names;
    for (const Weighting& weighting : settings.weightings)
        names.insert(weighting.mesh);
    for (const Smartskin& smartskin : settings.smartskins)
        for (const SmartKey& key : smartskin.keys)
            for (const VertexCorrection& correction : key.vertices)
                names.insert(correction.mesh);
    return names;
}

bool workSkin(Character& character, const Character& previous, Effort effort)
{
    appendAddedMeshes(character);
    auto worked = std::make_shared<WorkedSkin>();
    std::set<std::string> names = workedMeshNames(character);
    for (const Mesh& mesh : character.meshes)
        if (ridesOnTwistedBone(character, mesh))
            names.insert(mesh.name);
    for (const std::string& name : names)
        worked->works.push_back(workOn(character, name, findWork(workedSkinOf(previous), name), effort));
    character.workedSkin = worked;
    return std::ranges::all_of(worked->works, &Work::done);
}

const MeshFile* contentOf(const Character& character, const AddedMesh& added)
{
    const auto found = character.sources.meshes.find(added.file);
    return found == character.sources.meshes.end() ? nullptr : found->second.get();
}

std::span<const std::uint32_t> unreachedVertices(const Character& character, const Mesh& mesh)
{
    const WorkedSkin::Part* part = findWorkedPart(workedSkinOf(character), mesh);
    return part ? std::span(part->weighted.unreached) : std::span<const std::uint32_t>();
}

std::size_t strayPaintCount(const Character& character, std::string_view mesh)
{
    const Work* work = findWork(workedSkinOf(character), mesh);
    return work != nullptr && !work->parts.empty() ? work->parts.front().weighted.strayPaint : 0;
}

std::size_t strayMoveCount(const Character& character, std::string_view mesh)
{
    const Work* work = findWork(workedSkinOf(character), mesh);
    return work ? work->strayMoves : 0;
}

} // namespace rigwright
