#include "core/motion/recipes.hpp"

#include "core/base/find_by.hpp"
#include "core/base/names.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/constraints/keys.hpp"
#include "core/ik/goal_edits.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/motion/corrections.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rigwright {
namespace {

ClipRecipe& recipeToEdit(Project& project, std::string_view name)
{
    return *std::ranges::find(project.repertoire.edit().recipes, name, &ClipRecipe::name);
}

Status requireRecipe(const Project& project, const std::string& name, std::string_view verb)
{
    if (findRecipe(project, name) != nullptr)
        return {};
    return refusal(fmt::format("'{}' belongs to the character's source, so it cannot be {}", name, verb));
}

} // namespace

const ClipRecipe* findRecipe(const Project& project, std::string_view name)
{
    const auto& recipes = project.repertoire->recipes;
    return findBy(recipes, name, &ClipRecipe::name);
}

const MadeClip* findMadeClip(const Character& character, std::string_view name)
{
    const auto found = character.madeClips.find(name);
    return found == character.madeClips.end() ? nullptr : found->second.get();
}

bool isMadeClip(const Character& character, std::string_view name)
{
    const MadeClip* made = findMadeClip(character, name);
    return made != nullptr && made->clip;
}

std::filesystem::path fileOf(const ClipRecipe& recipe)
{
    if (recipe.origin == ClipOrigin::File)
        return recipe.file;
    return recipe.origin == ClipOrigin::HumanWalk ? "human.glb" : "animal.glb";
}

bool isBorrowed(const ClipRecipe& recipe)
{
    return recipe.origin == ClipOrigin::File || recipe.origin == ClipOrigin::HumanWalk ||
           recipe.origin == ClipOrigin::AnimalWalk;
}

RetargetOptions retargetOptionsOf(const ClipRecipe& recipe)
{
    RetargetOptions options = recipe.retarget.value_or(RetargetOptions());
    if (options.method == RetargetMethod::ShareRotations)
        options.ground = {}; // It has no IK to put the feet on hills with.
    return options;
}

std::string freeClipName(const Character& character, const std::string& wanted)
{
    return freeName(wanted, " ", [&](const std::string& name) {
        return findClip(character, name) || findRecipe(character, name) != nullptr;
    });
}

std::string addRecipe(Character& character, ClipRecipe recipe)
{
    recipe.name = freeClipName(character, recipe.name);
    return character.repertoire.edit().recipes.emplace_back(std::move(recipe)).name;
}

std::string addFileClip(Character& character, const std::filesystem::path& file,
                        std::shared_ptr<const Character> performer, ClipIndex clip)
{
    const std::string& name = performer->clips[clip].name;
    // Exporters give a lone clip a name such as "Take 001", and the file has the one that the user knows.
    const std::string stem = repairName(toUtf8(file.stem()));
    const bool lone = performer->clips.size() == 1 && !stem.empty();
    std::error_code ignored;
    ClipRecipe recipe{.name = lone ? stem : name,
                      .origin = ClipOrigin::File,
                      .file = std::filesystem::absolute(file, ignored).lexically_normal(),
                      .clip = name};
    if (!lone && freeClipName(character, name) != name)
        recipe.name = fmt::format("{} ({})", name, stem);
    if (correctedSource(character, recipe.file) == nullptr)
        character.sources.performers.insert_or_assign(recipe.file, std::move(performer));
    return addRecipe(character, std::move(recipe));
}

Result<std::string> duplicateClip(Character& character, const std::string& name)
{
    const ClipRecipe* recipe = findRecipe(character, name);
    if (recipe == nullptr && !findClip(character, name))
        return refusal(fmt::format("there is no clip named '{}'", name));
    ClipRecipe copy = recipe != nullptr ? *recipe : ClipRecipe{.name = name, .clip = name};
    const std::string copyName = addRecipe(character, std::move(copy));
    auto& corrections = character.repertoire.edit().footfalls;
    if (const auto corrected = std::ranges::find(corrections, name, &CorrectedFootfalls::clip);
        corrected != corrections.end())
        corrections.push_back({copyName, corrected->legs});
    return copyName;
}

Result<std::string> blendBehaviours(Character& character, bool inStep)
{
    if (std::ranges::none_of(character.repertoire->behaviours, &Behaviour::enabled))
        return refusal("no behaviour is enabled");
    auto& recipes = character.repertoire.edit().recipes;
    const auto blend = std::ranges::find(recipes, ClipOrigin::Blend, &ClipRecipe::origin);
    if (blend == recipes.end())
        return addRecipe(character, {.name = "Blend", .origin = ClipOrigin::Blend, .inStep = inStep});
    blend->inStep = inStep;
    return blend->name;
}

Result<std::string> fadeBetween(Character& character, std::size_t from, std::size_t to, double seconds)
{
    Repertoire& repertoire = character.repertoire.edit();
    if (std::max(from, to) >= repertoire.behaviours.size())
        return refusal("there is no such behaviour");
    const Fade fade{repertoire.behaviours[from].clip, repertoire.behaviours[to].clip, seconds};
    for (ClipRecipe& recipe : repertoire.recipes) {
        if (recipe.fade.from == fade.from && recipe.fade.to == fade.to) {
            recipe.fade = fade;
            return recipe.name;
        }
    }
    const std::string name = fmt::format("{} to {}", repertoire.behaviours[from].name, repertoire.behaviours[to].name);
    return addRecipe(character, {.name = name, .origin = ClipOrigin::CrossFade, .fade = fade});
}

Result<std::string> keyPose(Character& character, const std::string& name, PoseKey key)
{
    const ClipRecipe* recipe = findRecipe(character, name);
    if (recipe == nullptr || recipe->origin != ClipOrigin::Recorded) {
        key.seconds = 0;
        return addTake(character, {.keys = {std::move(key)}});
    }
    if (recipe->retarget)
        return refusal("this recording is mirrored or retargeted, so a key would not play as it was posed");
    key.seconds += recipe->edits.trim.value_or(TimeRange()).from;
    setKey(recipeToEdit(character, name).recording.edit(), std::move(key));
    clearTestPose(character);
    return name;
}

Result<std::string> addTake(Character& character, Recording recording)
{
    if (recording.keys.empty())
        return refusal("nothing moved, so there is no clip");
    ClipRecipe recipe{.name = "Take", .origin = ClipOrigin::Recorded};
    recipe.recording.edit() = std::move(recording);
    clearTestPose(character);
    return addRecipe(character, std::move(recipe));
}

Result<std::string> editRecipe(Character& character, const std::string& name,
                               const std::function<void(ClipRecipe&)>& change)
{
    std::string edited = name;
    if (findRecipe(character, name) == nullptr) {
        const auto copy = duplicateClip(character, name);
        if (!copy)
            return copy;
        edited = freeClipName(character, name + " edited");
        followClipName(character.repertoire.edit(), *copy, edited);
        recipeToEdit(character, *copy).name = edited;
        for (Behaviour& behaviour : character.repertoire.edit().behaviours)
            behaviour.clip = behaviour.clip == name ? edited : behaviour.clip;
    }
    change(recipeToEdit(character, edited));
    return edited;
}

Result<std::vector<std::string>> editRecipes(Character& character, std::span<const std::string> names,
                                             const std::function<void(ClipRecipe&, const std::string&)>& change)
{
    std::vector<std::string> edited;
    for (const std::string& name : names) {
        const auto one = editRecipe(character, name, [&](ClipRecipe& recipe) { change(recipe, name); });
        if (!one)
            return failure(one.error());
        edited.push_back(*one);
    }
    return edited;
}

void trimFurther(ClipEdits& edits, TimeRange range)
{
    const double start = edits.trim ? edits.trim->from : 0;
    edits.trim = {start + range.from, start + range.to};
}

void followClipName(Repertoire& repertoire, const std::string& name, const std::string& newName)
{
    const auto follow = [&](std::string& used) { used = used == name ? newName : used; };
    for (Behaviour& behaviour : repertoire.behaviours)
        follow(behaviour.clip);
    for (CorrectedFootfalls& corrected : repertoire.footfalls)
        follow(corrected.clip);
    for (ClipRecipe& recipe : repertoire.recipes) {
        follow(recipe.fade.from);
        follow(recipe.fade.to);
    }
}

void followNodeNames(Project& project, const Mapping& before)
{
    // False for a node that is gone and whose name has passed to another. A name that is merely unused does no harm.
    const auto follow = [&](std::string& name) {
        const MappingNode* old = findNode(before, name);
        const MappingNode* now = old ? findNode(project.mapping, old->id) : nullptr;
        if (now != nullptr)
            name = now->name;
        return old == nullptr || now != nullptr || findNode(project.mapping, name) == nullptr;
    };
    if (project.repertoire->recipes.empty() && project.repertoire->footfalls.empty())
        return;
    Repertoire& repertoire = project.repertoire.edit();
    for (ClipRecipe& recipe : repertoire.recipes) {
        if (!recipe.retarget)
            continue;
        for (LimbPair pair : std::exchange(recipe.retarget->pairs, {}))
            if (follow(pair.target) && (isBorrowed(recipe) || follow(pair.source)))
                recipe.retarget->pairs.push_back(std::move(pair));
    }
    for (CorrectedFootfalls& corrected : repertoire.footfalls)
        for (Footfalls leg : std::exchange(corrected.legs, {}))
            if (follow(leg.leg) && (!leg.touch || follow(leg.touch->on)))
                corrected.legs.push_back(std::move(leg));
}

Status renameClip(Character& character, const std::string& name, const std::string& newName)
{
    if (Status made = requireRecipe(character, name, "renamed"); !made || newName == name)
        return made;
    if (newName.empty())
        return refusal("a clip needs a name");
    if (freeClipName(character, newName) != newName)
        return refusal(fmt::format("there is already a clip named '{}'", newName));
    if (const auto clip = findClip(character, name))
        character.clips[*clip].name = newName;
    if (auto made = character.madeClips.extract(name))
        character.madeClips[newName] = made.mapped();
    std::erase_if(character.repertoire.edit().footfalls, [&](const auto& orphan) { return orphan.clip == newName; });
    followClipName(character.repertoire.edit(), name, newName);
    renameKeyedClip(character, name, newName);
    std::ranges::replace(character.upgrade.recipes, name, newName);
    recipeToEdit(character, name).name = newName;
    return {};
}

Status removeClip(Project& project, const std::string& name)
{
    if (Status made = requireRecipe(project, name, "removed"); !made)
        return made;
    for (const ClipRecipe& recipe : project.repertoire->recipes)
        if (recipe.fade.from == name || recipe.fade.to == name)
            return refusal(fmt::format("'{}' is made from this clip, so remove that first", recipe.name));
    forgetKeyedClip(project, name);
    Repertoire& repertoire = project.repertoire.edit();
    std::erase_if(repertoire.behaviours, [&](const Behaviour& behaviour) { return behaviour.clip == name; });
    std::erase_if(repertoire.footfalls, [&](const CorrectedFootfalls& each) { return each.clip == name; });
    std::erase_if(repertoire.recipes, [&](const ClipRecipe& recipe) { return recipe.name == name; });
    std::erase_if(repertoire.sources,
                  [&](const CorrectedSource& source) { return !borrowsFrom(project, source.file); });
    return {};
}

Status removeClips(Project& project, std::vector<std::string> names)
{
    std::erase_if(names, [&](const std::string& name) { return findRecipe(project, name) == nullptr; });
    std::ranges::partition(
        names, [&](const std::string& name) { return findRecipe(project, name)->origin == ClipOrigin::CrossFade; });
    for (const std::string& name : names)
        if (Status removed = removeClip(project, name); !removed)
            return removed;
    return {};
}

bool borrowsFrom(const Project& project, const std::filesystem::path& file)
{
    return std::ranges::count(project.repertoire->recipes, file, &ClipRecipe::file) > 0;
}

void relinkClips(Character& character, const std::filesystem::path& lost, const std::filesystem::path& found)
{
    character.sources.performers.erase(found);
    if (lost != found && correctedSource(character, found) != nullptr)
        forgetSourceCorrections(character, lost);
    for (CorrectedSource& corrected : character.repertoire.edit().sources)
        if (corrected.file == lost)
            corrected.file = corrected.project.edit().source.file = found;
    for (ClipRecipe& recipe : character.repertoire.edit().recipes)
        if (recipe.origin == ClipOrigin::File && recipe.file == lost)
            recipe.file = found;
}

Status renameNode(Project& project, NodeId node, std::string_view name)
{
    const Mapping before = project.mapping;
    return setNodeName(project.mapping, node, name).map([&] { followNodeNames(project, before); });
}

Result<std::string> addSampleWalk(Character& character)
{
    const auto legs = std::ranges::count_if(nodesOfType(character.mapping, NodeType::Limb),
                                            [](const MappingNode* limb) { return limb->kind == LimbKind::Leg; });
    if (legs == 0)
        return refusal("the mapping has no leg to walk on");
    const ClipOrigin origin = legs > 2 ? ClipOrigin::AnimalWalk : ClipOrigin::HumanWalk;
    const auto& recipes = character.repertoire->recipes;
    if (const auto found = std::ranges::find(recipes, origin, &ClipRecipe::origin); found != recipes.end())
        return found->name;
    return addRecipe(character, {.name = "Walk", .origin = origin});
}

Result<std::string> addEmptyClip(Character& character, double seconds)
{
    ClipRecipe recipe{.name = "Clip", .origin = ClipOrigin::Recorded};
    recipe.recording.edit().seconds = seconds;
    return checkRecording(character.skeleton, *recipe.recording).map([&] {
        return addRecipe(character, std::move(recipe));
    });
}

} // namespace rigwright
