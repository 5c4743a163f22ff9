#include "core/project/evaluate.hpp"

#include "core/body/automatic_shapes.hpp"
#include "core/motion/make_clips.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/bound_source.hpp"
#include "core/project/upgrade.hpp"
#include "core/project/validate.hpp"
#include "core/rig/renumber.hpp"
#include "core/sketch/figure.hpp"
#include "core/skin/skin_settings.hpp"
#include "core/skin/visibility.hpp"
#include "core/skin/worked_skin.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace rigwright {

struct EvaluationCache {
    std::shared_ptr<const Character> figure; ///< What a sketch gives in a source's place.
    std::shared_ptr<const BoundSource> source;
    std::shared_ptr<const BodyFit> bodyFit;
};

namespace {

/// Each stage returns whether it has finished.
class Evaluation {
public:
    Evaluation(Project project, Sources sources, const Character& previous, Effort effort)
        : m_character{std::move(project), std::move(sources)},
          m_previous(previous),
          m_cache(previous.cache ? *previous.cache : EvaluationCache()),
          m_effort(effort)
    {
    }

    Result<Evaluated> run(const Progress& progress)
    {
        dropUnusedSources();
        const std::array finished{bindSource(), makeSkin(), fitShapes()};
        return addClips(progress).map([&](std::size_t unmade) {
            m_character.cache = std::make_shared<const EvaluationCache>(std::move(m_cache));
            return Evaluated{
                std::move(m_character), {}, unmade == 0 && std::ranges::all_of(finished, std::identity()), unmade};
        });
    }

private:
    /// A file that is linked again is then read again.
    void dropUnusedSources()
    {
        std::erase_if(m_character.sources.meshes, [&](const auto& read) {
            return std::ranges::count(m_character.skin->addedMeshes, read.first, &AddedMesh::file) == 0;
        });
        std::set<std::filesystem::path> borrowed;
        for (const ClipRecipe& recipe : m_character.repertoire->recipes | std::views::filter(isBorrowed))
            borrowed.insert(fileOf(recipe));
        std::erase_if(m_character.sources.performers, [&](const auto& read) { return !borrowed.contains(read.first); });
    }

    bool bindSource()
    {
        const bool sketched = isSketched(m_character);
        if (sketched && !(m_cache.figure && giveSameFigure(*m_cache.figure->sketch, *m_character.sketch)))
            m_cache.figure = std::make_shared<const Character>(makeFigure(*m_character.sketch));
        const auto& rig = sketched ? m_cache.figure : m_character.sources.rig;
        if (rig)
            replaceClips(m_character, rig->clips); // A step may rest in one of them.
        upgradeClipTimes(m_character);
        if (!rig) {
            m_character.sourceMissing = !m_character.source.file.empty();
            m_cache.source.reset();
            return true;
        }
        if (!m_cache.source || !m_cache.source->suits(rig.get(), m_character))
            m_cache.source = std::make_shared<const BoundSource>(rig, m_character, m_cache.source.get(), m_effort);

        const Character& bound = m_cache.source->bound();
        m_character.sourceMissing = !m_cache.source->fit();
        m_character.sourceHasEdits = bound.sourceHasEdits;
        m_character.links = rig->links;
        m_character.notes = rig->notes;
        m_character.source.textures = texturesToExpect(m_character.source.textures, rig->links);
        m_character.meshes = bound.meshes;
        m_character.materials = bound.materials;
        m_character.attributes = bound.attributes;
        replaceClips(m_character, m_cache.source->lacksClips() ? previousOwnClips() : bound.clips);
        return !m_cache.source->lacksClips();
    }

    [[nodiscard]] IndexedVector<ClipIndex, Clip> previousOwnClips() const
    {
        const BoneMap counterparts = matchByName(m_previous.skeleton, m_character.skeleton);
        IndexedVector<ClipIndex, Clip> clips;
        for (const Clip& clip : m_previous.clips)
            if (!isMadeClip(m_previous, clip.name))
                clips.add(onOtherBones(clip, counterparts));
        return clips;
    }

    bool makeSkin()
    {
        const bool finished = workSkin(m_character, m_previous, m_effort);
        setHiddenMeshesApart(m_character);
        return finished;
    }

    /// Shapes stay as they are stored while the skin is not all there, and where a .gcha has stated them.
    bool fitShapes()
    {
        const auto isRead = [&](const AddedMesh& added) { return contentOf(m_character, added) != nullptr; };
        if (m_character.sourceMissing || !std::ranges::all_of(m_character.skin->addedMeshes, isRead))
            return true;
        const bool isOld = std::exchange(m_character.upgrade.shapes, false);
        if (m_character.carriedGcha || !hasAutomaticShapes(m_character))
            return true;
        if (!m_cache.bodyFit || !m_cache.bodyFit->suits(m_character)) {
            if (m_effort == Effort::Quick && !isOld && !hasFewVertices(m_character.meshes))
                return false;
            m_cache.bodyFit = std::make_shared<const BodyFit>(m_character);
        }
        if (isOld) // A shape was then seldom fitted again, and was mirrored and loaded with Auto Size on.
            for (const BoneIndex bone : m_character.skeleton.indices())
                keepOwnShapes(m_character.boneSettings[bone], *m_cache.bodyFit, bone);
        fitAutomaticShapes(m_character, *m_cache.bodyFit);
        return true;
    }

    Result<std::size_t> addClips(const Progress& progress)
    {
        const auto own = m_character.clips;
        const Result<std::size_t> unmade = makeClips(m_character, m_previous, m_effort, progress);
        if (m_character.clips.size() > own.size()) // The rest pose may come from one of the new ones.
            replaceClips(m_character, std::exchange(m_character.clips, own));
        return unmade;
    }

    Character m_character;
    const Character& m_previous;
    EvaluationCache m_cache;
    Effort m_effort;
};

} // namespace

Result<Evaluated> evaluate(Project project, Sources sources, const Character& previous, Effort effort,
                           const Progress& progress)
{
    auto evaluated = Evaluation(std::move(project), std::move(sources), previous, effort).run(progress);
    if (evaluated)
        evaluated->problems = validate(evaluated->character);
    return evaluated;
}

Status reevaluate(Character& character, Effort effort, const Progress& progress)
{
    return Evaluation(projectOf(character), sourcesOf(character), character, effort)
        .run(progress)
        .map([&](Evaluated&& evaluated) { character = std::move(evaluated.character); });
}

Project projectOf(const Character& character)
{
    Project project = static_cast<const Project&>(character);
    project.awaitedClips = restClipsOf(character);
    return project;
}

Sources sourcesOf(const Character& character)
{
    Sources sources = character.sources;
    const bool hasData = !character.source.file.empty() || !character.meshes.empty() || !character.clips.empty();
    if (!character.cache && !sources.rig && hasData && !isSketched(character))
        sources.rig = std::make_shared<const Character>(character);
    return sources;
}

Result<Diagnostics> sourceFit(const Character& character)
{
    return character.cache && character.cache->source ? character.cache->source->fit() : Diagnostics();
}

} // namespace rigwright
