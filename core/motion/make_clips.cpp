#include "core/motion/make_clips.hpp"

#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/motion/corrections.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace rigwright {
namespace {

/// About a twentieth of a second's work.
constexpr double mostQuickBoneFrames = 100'000;
/// Retargeting a frame takes about as long as editing this many.
constexpr double retargetingCost = 5;

/// A clip is made only from those of a lower rank, so none can depend on itself.
int rankOf(const ClipRecipe& recipe)
{
    if (recipe.origin == ClipOrigin::CrossFade)
        return 2;
    return recipe.origin == ClipOrigin::Blend ? 1 : 0;
}

Shared<ClipBasis> basisOf(const Character& character, const Character& previous)
{
    Shared<ClipBasis> shared;
    ClipBasis& basis = shared.edit();
    basis = {character.skeleton, character.space, character.options.startBone, character.mapping, character.meshes};
    basis.mapping.origin = {};
    basis.mapping.confidence.reset();
    for (MappingNode& node : basis.mapping.nodes) {
        node.position = {};
        node.assessment.reset();
        node.posing.goal.reset();
        node.posing.pinned.reset();
        node.posing.pullsBody = false;
    }
    // Made clips hold the earlier one, and are then compared by its address.
    const MadeClip* made = previous.madeClips.empty() ? nullptr : previous.madeClips.begin()->second.get();
    return made != nullptr && made->inputs.basis == shared ? made->inputs.basis : shared;
}

ClipInputs inputsOf(const Character& character, const ClipRecipe& recipe, const Shared<ClipBasis>& basis)
{
    ClipInputs inputs{basis, recipe};
    inputs.recipe.name.clear();
    inputs.recipe.edits = {};
    if (const Posture posture = postureOf(character, recipe); posture != Posture())
        inputs.recipe.retarget.emplace(retargetOptionsOf(recipe)).posture = posture;
    if (const auto read = character.sources.performers.find(fileOf(recipe));
        isBorrowed(recipe) && read != character.sources.performers.end())
        inputs.performer = read->second;
    const auto use = [&](const std::string& name, double weight, bool loop) {
        const auto clip = findClip(character, name);
        if (clip && (!isMadeClip(character, name) || rankOf(*findRecipe(character, name)) < rankOf(recipe)))
            inputs.clips.push_back({character.clips[*clip], weight, loop});
    };
    if (recipe.origin == ClipOrigin::Own)
        use(recipe.clip, 1, true);
    if (recipe.origin == ClipOrigin::CrossFade)
        for (const std::string& name : {recipe.fade.from, recipe.fade.to})
            use(name, 1, true);
    if (recipe.origin == ClipOrigin::Blend)
        for (const Behaviour& behaviour : character.repertoire->behaviours)
            if (behaviour.enabled)
                use(behaviour.clip, behaviour.weight, behaviour.loop);
    if (isBorrowed(recipe) || recipe.retarget)
        for (const CorrectedFootfalls& corrected : character.repertoire->footfalls)
            if (corrected.clip == recipe.name)
                inputs.footfalls = corrected.legs;
    return inputs;
}

/// One with these inputs, under any name.
std::shared_ptr<const MadeClip> findAlike(const Character& previous, const ClipRecipe& recipe, const ClipInputs& inputs)
{
    const auto& made = previous.madeClips;
    if (const auto own = made.find(recipe.name); own != made.end() && own->second->inputs == inputs)
        return own->second;
    const auto other = std::ranges::find_if(made, [&](const auto& each) { return each.second->inputs == inputs; });
    return other == made.end() ? nullptr : other->second;
}

bool isQuick(const Project& project, const ClipRecipe& recipe, const ClipInputs& inputs, const MadeClip* made)
{
    const bool onlyEdits = made != nullptr && made->clip;
    if (!onlyEdits && (isBorrowed(recipe) || recipe.retarget))
        return false;
    double frames = recipe.recording->keys.empty() ? 0 : 60 * recipe.recording->seconds;
    const auto count = [&](const Clip& clip) {
        frames += clip.duration * std::max(frameRateOf(clip), recipe.edits.framesPerSecond.value_or(0));
    };
    if (onlyEdits)
        count(*made->whole());
    if (onlyEdits && made->retargeted && recipe.edits.loopSeconds)
        frames +=
            retargetingCost * keptRange(recipe.edits, made->original->duration).length() * frameRateOf(*made->original);
    for (const WeightedClip& each : inputs.clips)
        count(each.clip);
    return frames * static_cast<double>(project.skeleton.size()) < mostQuickBoneFrames;
}

Result<Clip> originalClip(const Character& character, const MadeClip& made, const Progress& progress)
{
    const ClipRecipe& recipe = made.inputs.recipe;
    const std::vector<WeightedClip>& clips = made.inputs.clips;
    switch (recipe.origin) {
    case ClipOrigin::Own:
        if (clips.empty())
            return refusal(fmt::format("the character's source has no clip named '{}'", recipe.clip));
        return clips[0].clip;
    case ClipOrigin::Recorded:
        return clipOf(character, *recipe.recording, progress);
    case ClipOrigin::Blend:
        return blendClips(character, clips, recipe.inStep ? BlendTiming::InStep : BlendTiming::OwnPace, progress);
    case ClipOrigin::CrossFade:
        if (clips.size() < 2)
            return refusal(
                fmt::format("'{}' or '{}' is missing, or is a cross-fade", recipe.fade.from, recipe.fade.to));
        return crossFade(character, clips[0].clip, clips[1].clip, recipe.fade.seconds, progress);
    default:
        return borrowedClip(*made.performer, recipe);
    }
}

/// The user corrects the character's own legs, and retargeting wants those that drive them.
std::vector<LegContacts> sourceContacts(const Character& source, const Character& target,
                                        const RetargetOptions& options, std::span<const Footfalls> footfalls)
{
    std::vector<LegContacts> contacts;
    const std::vector<LimbPair> pairs = pairLimbs(source, target, options.pairs);
    for (const Footfalls& corrected : footfalls) {
        const auto pair = std::ranges::find(pairs, corrected.leg, &LimbPair::target);
        const MappingNode* driver = pair == pairs.end() ? nullptr : findNode(source.mapping, pair->source);
        if (driver != nullptr && options.mirror && driver->twin)
            driver = findNode(source.mapping, *driver->twin);
        if (driver == nullptr || driver->kind != LimbKind::Leg || corrected.touch)
            continue;
        std::erase_if(contacts, [&](const LegContacts& earlier) { return earlier.leg == driver->name; });
        LegContacts& own = contacts.emplace_back(LegContacts{driver->name});
        for (const TimeRange& range : corrected.planted)
            own.spans.push_back({range.from, range.to});
    }
    return contacts;
}

std::vector<BodyContact> touchesIn(std::span<const Footfalls> corrections, double fromSeconds)
{
    std::vector<BodyContact> touches;
    for (const Footfalls& corrected : corrections) {
        if (!corrected.touch)
            continue;
        BodyContact& own = touches.emplace_back(BodyContact{corrected.leg, *corrected.touch});
        for (const TimeRange& range : corrected.planted)
            own.spans.push_back({range.from - fromSeconds, range.to - fromSeconds});
    }
    return touches;
}

/// Fills in all of `made` up to its edits.
Status makeWhole(const Character& character, const ClipRecipe& recipe, MadeClip& made, const Progress& progress)
{
    if (!made.inputs.performer)
        return failure(made.inputs.performer.error());
    made.performer = *made.inputs.performer;
    const auto original = originalClip(character, made, progress.step(0, 0.2));
    if (!original)
        return failure(original.error());
    made.original = *original;
    if (!isBorrowed(recipe) && !recipe.retarget)
        return {};
    const Character& source = made.performer ? *made.performer : character;
    RetargetOptions options = retargetOptionsOf(made.inputs.recipe);
    options.touches = touchesIn(made.inputs.footfalls, 0);
    options.contacts = sourceContacts(source, character, options, made.inputs.footfalls);
    return retargetClip(source, *original, character, options, progress.step(0.2, 1)).map([&](Retargeted&& result) {
        made.problems = result.warnings;
        made.retargeted = std::move(result);
    });
}

/// Easing a clip's end into its start drags its feet, so the source is looped, and the feet are planted afterwards.
Result<Retargeted> retargetLoop(const Character& character, const MadeClip& made, const Progress& progress)
{
    const Character& source = made.performer ? *made.performer : character;
    RetargetOptions options = retargetOptionsOf(made.inputs.recipe);
    options.contacts = made.retargeted->contacts; // Those that the timeline shows.
    const double start = keptRange(made.edits, made.original->duration).from;
    options.lockFeet = made.retargeted->feetLocked;
    options.touches = touchesIn(made.inputs.footfalls, start);
    for (LegContacts& leg : options.contacts)
        for (ContactSpan& span : leg.spans)
            span = {span.from - start, span.to - start};
    return editClip(source, *made.original, {made.edits.trim, made.edits.loopSeconds}, progress.step(0, 0.2))
        .and_then(
            [&](const Clip& loop) { return retargetClip(source, loop, character, options, progress.step(0.2, 1)); });
}

/// The times, from `kept.from`, at which skin is more than 2% of the character's size into the ground or the body.
std::vector<TimeRange> deepTimes(const Project& project, std::span<const FrameReading> readings, TimeRange kept)
{
    const double noticeable = 0.02 * sizeOf(restInCharacter(project));
    std::vector<TimeRange> deep;
    for (const auto& [seconds, figures, planted] : readings) {
        if (!kept.holds(seconds) || std::max(figures.skinInGround, figures.skinInBody) < noticeable)
            continue;
        if (deep.empty() || seconds - kept.from - deep.back().to > 0.1)
            deep.push_back({seconds - kept.from});
        deep.back().to = seconds - kept.from;
    }
    return deep;
}

/// Applies the edits, and sets the report. A mere trim cuts the whole, whose floor and pace are better known.
Result<Clip> finishClip(const Character& character, MadeClip& made, const Progress& progress)
{
    if (!made.retargeted)
        return editClip(character, *made.original, made.edits, progress);
    const auto finish = [&](const Retargeted& whole, const ClipEdits& edits, const Progress& step) {
        const TimeRange kept = keptRange(edits, whole.clip.duration);
        made.report = reportOver(whole.readings, kept.from, kept.to);
        made.penetrating = deepTimes(character, whole.readings, kept);
        return editClip(character, whole.clip, edits, step).map([&](Clip&& edited) {
            if (edits.layer.keys.empty())
                return std::move(edited);
            const auto readings = measureSkin(character, edited, retargetOptionsOf(made.inputs.recipe).ground);
            const RetargetReport skin = reportOver(readings, 0, edited.duration);
            made.report.skinInGround = skin.skinInGround;
            made.report.skinInBody = skin.skinInBody;
            made.penetrating = deepTimes(character, readings, {0, edited.duration});
            return std::move(edited);
        });
    };
    if (!made.edits.loopSeconds)
        return finish(*made.retargeted, made.edits, progress);
    return retargetLoop(character, made, progress.step(0, 0.8)).and_then([&](const Retargeted& loop) {
        ClipEdits edits{.layer = made.edits.layer, .framesPerSecond = made.edits.framesPerSecond};
        const double start = keptRange(made.edits, made.original->duration).from;
        for (LayerKey& key : edits.layer.keys)
            key.seconds -= start;
        if (!edits.layer.keys.empty()) // It is closed already, but its keys must fade across the seam.
            edits.loopSeconds = 0;
        return finish(loop, edits, progress.step(0.8, 1));
    });
}

/// `alike` is an earlier clip with the same inputs, if there is one.
Result<MadeClip> makeClip(const Character& character, const ClipRecipe& recipe, ClipInputs inputs,
                          const MadeClip* alike, const Progress& progress)
{
    const bool onlyEdits = alike != nullptr && alike->clip;
    MadeClip made = onlyEdits ? *alike : MadeClip{std::move(inputs)};
    made.edits = recipe.edits;
    const Status whole = onlyEdits ? Status() : makeWhole(character, recipe, made, progress.step(0, 0.9));
    const Result<Clip> clip = whole.and_then([&] { return finishClip(character, made, progress.step(0.9, 1)); });
    if (!clip && clip.error().severity == Severity::Cancelled)
        return cancellation();
    if (!clip) {
        made.clip.reset();
        made.problems = {clip.error()};
        return made;
    }
    made.clip = *clip;
    made.clip->timing.frameRate = frameRateOf(*clip);
    made.clip->needsRoll = recipe.origin == ClipOrigin::Recorded || made.whole()->needsRoll ||
                           std::ranges::any_of(made.inputs.clips, &Clip::needsRoll, &WeightedClip::clip);
    return made;
}

/// A recipe gives way to a clip of its name that the source has gained since it was written.
void freeRecipeNames(Character& character)
{
    for (std::size_t place = 0; place < character.repertoire->recipes.size(); ++place) {
        if (const std::string taken = character.repertoire->recipes[place].name; findClip(character, taken)) {
            const std::string name = freeClipName(character, taken);
            followClipName(character.repertoire.edit(), taken, name);
            character.repertoire.edit().recipes[place].name = name;
        }
    }
}

/// Adds the recipes' clips, a rank at a time. One that is not to be had now stays as `previous` has it.
class ClipMaker {
public:
    ClipMaker(Character& character, const Character& previous, Effort effort)
        : m_character(character),
          m_previous(previous),
          m_basis(basisOf(character, previous)),
          m_counterparts(matchByName(previous.skeleton, character.skeleton))
    {
        if (effort != Effort::Whole)
            m_slowAllowed = effort == Effort::Step ? clipsInOneStep() : 0;
    }

    [[nodiscard]] std::size_t unmade() const { return m_unmade; }

    Status addRank(int rank, const Progress& progress)
    {
        std::vector<Order> orders;
        for (const ClipRecipe& recipe : m_character.repertoire->recipes)
            if (rankOf(recipe) == rank)
                orders.push_back(orderFor(recipe));
        std::vector<Order*> due;
        for (Order& order : orders)
            if (order.due)
                due.push_back(&order);
        forEachInParallel(due.size(), progress, [&](std::size_t index, const Progress& own) {
            Order& order = *due[index];
            if (auto fresh = makeClip(m_character, *order.recipe, std::move(order.inputs), order.made.get(), own))
                order.made = std::make_shared<const MadeClip>(std::move(*fresh));
        });
        if (progress.cancelled())
            return cancellation();
        for (const Order& order : orders)
            add(*order.recipe, order.made);
        return {};
    }

private:
    struct Order {
        const ClipRecipe* recipe;
        ClipInputs inputs;
        std::shared_ptr<const MadeClip> made; ///< Null, unless it is due, if the clip must wait.
        bool due = false;
    };

    Order orderFor(const ClipRecipe& recipe)
    {
        Order order{&recipe, inputsOf(m_character, recipe, m_basis)};
        order.made = findAlike(m_previous, recipe, order.inputs);
        if (order.made && order.made->edits == recipe.edits)
            return order;
        const bool ready = isBorrowed(recipe) ? m_character.sources.performers.contains(fileOf(recipe))
                                              : rankOf(recipe) == 0 || !m_lacksSome;
        order.due = ready && isQuick(m_character, recipe, order.inputs, order.made.get());
        if (ready && !order.due && m_slowAllowed > 0) {
            order.due = true;
            --m_slowAllowed;
        }
        if (!order.due)
            order.made.reset();
        return order;
    }

    void add(const ClipRecipe& recipe, const std::shared_ptr<const MadeClip>& made)
    {
        if (made) {
            if (made->clip)
                m_character.clips[m_character.clips.add(*made->clip)].name = recipe.name;
            m_character.madeClips[recipe.name] = made;
            return;
        }
        ++m_unmade;
        if (const auto clip = findClip(m_previous, recipe.name); clip && isMadeClip(m_previous, recipe.name)) {
            m_character.clips.add(onOtherBones(m_previous.clips[*clip], m_counterparts));
            m_character.madeClips[recipe.name] = m_previous.madeClips.at(recipe.name);
        } else {
            m_lacksSome = true;
        }
    }

    Character& m_character;
    const Character& m_previous;
    Shared<ClipBasis> m_basis;
    BoneMap m_counterparts;
    std::size_t m_slowAllowed = std::numeric_limits<std::size_t>::max();
    std::size_t m_unmade = 0;
    bool m_lacksSome = false; ///< A blend or a fade would miss a clip that is only late.
};

} // namespace

Result<Clip> borrowedClip(const Character& performer, const ClipRecipe& recipe)
{
    if (const auto clip = findClip(performer, recipe.origin == ClipOrigin::File ? recipe.clip : "Walk"))
        return performer.clips[*clip];
    // A lone clip that is named after its file is renamed with it.
    const std::string stem = repairName(toUtf8(performer.source.file.stem()));
    if (performer.clips.size() == 1 && findClip(performer, stem) && !isMadeClip(performer, stem) &&
        findRecipe(performer, recipe.clip) == nullptr)
        return performer.clips[ClipIndex()];
    return failure({.file = fileOf(recipe), .cause = fmt::format("it has no clip named '{}'", recipe.clip)});
}

Result<std::size_t> makeClips(Character& character, const Character& previous, Effort effort, const Progress& progress)
{
    if (character.repertoire->recipes.empty())
        return 0;
    freeRecipeNames(character);
    const std::vector<ClipRecipe>& recipes = character.repertoire->recipes;
    ClipMaker maker(character, previous, effort);
    double from = 0;
    for (const int rank : {0, 1, 2}) {
        const double share =
            static_cast<double>(std::ranges::count(recipes, rank, rankOf)) / static_cast<double>(recipes.size());
        if (const Status added = maker.addRank(rank, progress.step(from, from + share)); !added)
            return failure(added.error());
        from += share;
    }
    std::map<std::string_view, std::size_t> places;
    for (const ClipRecipe& recipe : recipes)
        places.emplace(recipe.name, places.size() + 1);
    std::ranges::stable_sort(character.clips, {}, [&](const Clip& clip) {
        const auto place = places.find(clip.name);
        return place == places.end() ? 0 : place->second;
    });
    return maker.unmade();
}

} // namespace rigwright
