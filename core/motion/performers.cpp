#include "core/motion/performers.hpp"

#include "core/io/import/process/child_process.hpp"
#include "core/io/open_character.hpp"
#include "core/motion/made_clip.hpp"

#include <algorithm>

namespace rigwright {
namespace {

/// Opening a project makes its clips, which may open other projects. This marks a file for as long as it is open.
class Borrowing {
public:
    static constexpr std::size_t deepest = 4;

    explicit Borrowing(const std::filesystem::path& file) { chain().push_back(file); }
    ~Borrowing() { chain().pop_back(); }
    Borrowing(const Borrowing&) = delete;
    Borrowing& operator=(const Borrowing&) = delete;

    [[nodiscard]] static bool allows(const std::filesystem::path& file)
    {
        return chain().size() < deepest && std::ranges::count(chain(), file) == 0;
    }

private:
    static std::vector<std::filesystem::path>& chain()
    {
        thread_local std::vector<std::filesystem::path> files;
        return files;
    }
};

Result<std::shared_ptr<const Character>> readPerformer(const std::filesystem::path& file, const Progress& progress)
{
    if (!Borrowing::allows(file))
        return failure({.file = file, .cause = "projects borrow this clip from each other in a ring, or too deeply"});
    const Borrowing marked(file);
    return openCharacter(file, progress).map([](Opened&& opened) {
        return std::make_shared<const Character>(std::move(opened.character));
    });
}

} // namespace

std::filesystem::path fileOf(const ClipRecipe& recipe)
{
    if (recipe.origin == ClipOrigin::File)
        return recipe.file;
    return programFolder().parent_path() / "share/rigwright/samples" /
           (recipe.origin == ClipOrigin::HumanWalk ? "human.glb" : "animal.glb");
}

Performers::Performers(const Repertoire& repertoire)
{
    for (const ClipRecipe& recipe : repertoire.recipes)
        if (recipe.made.latest && recipe.made.latest->performer)
            m_read.emplace(fileOf(recipe), recipe.made.latest->performer);
}

Result<std::shared_ptr<const Character>> Performers::of(const ClipRecipe& recipe, const Progress& progress)
{
    if (recipe.made.latest && recipe.made.latest->performer)
        return recipe.made.latest->performer;
    const std::filesystem::path file = fileOf(recipe);
    if (!m_read.contains(file))
        m_read.emplace(file, readPerformer(file, progress));
    return m_read.at(file);
}

} // namespace rigwright
