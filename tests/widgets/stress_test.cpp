// The hidden cases are for scripts/stress, which prints their time and memory. Each also runs small, as a test.
#include "core/constraints/constraints.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/project/validate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/large_rig.hpp"
#include "tests/support/peak_memory.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QElapsedTimer>
#include <fmt/format.h>

#include <iostream>

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// Times the steps of one run, and prints them on a line with the peak of memory.
class Laps {
public:
    explicit Laps(std::string title) : m_line(std::move(title))
    {
        resetPeakMemory();
        m_clock.start();
    }

    void end(std::string_view step)
    {
        m_line += fmt::format(" | {} {:.2f} s", step, 1e-3 * static_cast<double>(m_clock.restart()));
    }
    void print() const { std::cout << fmt::format("{} | peak {:.0f} MB\n", m_line, peakMegabytes()) << std::flush; }

private:
    std::string m_line;
    QElapsedTimer m_clock;
};

std::string faultOf(const Character& character)
{
    const Status sound = checkIntegrity(character);
    return sound ? "" : describe(sound.error());
}

void writeLargeRig(const std::filesystem::path& file, std::size_t bones, std::size_t vertices)
{
    Character character = humanWithBones(bones);
    dressInTubes(character, vertices);
    autoMap(character);
    REQUIRE(saveCharacter(character, file));
}

void workOnLargeRig(std::size_t bones, std::size_t vertices)
{
    Editor editor;
    writeLargeRig(editor.folder() / "large.glb", bones, vertices);
    Laps laps(fmt::format("{} bones, {} vertices", bones, vertices));
    editor.open(editor.folder() / "large.glb");
    REQUIRE(editor.character().skeleton.size() >= bones);
    laps.end("open");
    CHECK_FALSE(editor.find<SceneView>("sceneView").grabFramebuffer().isNull());
    laps.end("one frame");
    // From here on the time is the editor's own: a software rasteriser would take nine tenths of it.
    editor.click("mesh-hidden");
    for (const char* workspace : {"Rig", "Body", "Motion", "Map"})
        editor.showTab(workspace);
    laps.end("four workspaces");
    editor.press(Qt::Key_M, Qt::ControlModifier);
    editor.waitForTasks();
    CHECK_THAT(editor.toast(), Catch::StartsWith("Mapped."));
    laps.end("auto-map");
    std::mt19937 random(1);
    for (int edit = 0; edit < 20; ++edit) {
        editor.document().edit("Edit", [&](Character& edited) { return editAnythingAtRandom(edited, random); });
        settle();
    }
    laps.end("20 edits");
    REQUIRE(saveCharacter(editor.character(), editor.folder() / "large.rigw"));
    laps.end("save");
    CHECK(readCharacter(editor.folder() / "large.rigw").value().character.skeleton == editor.character().skeleton);
    laps.end("reopen");
    laps.print();
}

void openManyTabs(int tabs)
{
    Editor editor;
    Laps laps(fmt::format("{} tabs", tabs));
    for (int tab = 0; tab < tabs; ++tab) {
        const std::filesystem::path file = editor.folder() / fmt::format("{}.glb", tab);
        copy_file(sampleFile(tab % 2 == 0 ? "human" : "animal"), file);
        editor.open(file);
    }
    REQUIRE(editor.window().pageCount() == tabs);
    laps.end("open");
    for (int tab = 0; tab < tabs; ++tab) {
        editor.window().showPage(tab);
        settle();
        CHECK(editor.document().file().stem() == std::to_string(tab));
    }
    laps.end("visit");
    while (editor.window().pageCount() > 0)
        REQUIRE(editor.window().closePage(0));
    settle();
    CHECK(editor.window().findChildren<CharacterPage*>().isEmpty());
    laps.end("close");
    laps.print();
}

void editUndoAndRedo(int edits, unsigned seed)
{
    CAPTURE(seed);
    Editor editor;
    editor.open(sampleFile("human"));
    editor.click("mesh-hidden");
    QUndoStack& steps = editor.document().undoStack();
    const Character opened = editor.character();
    std::mt19937 random(seed);
    Laps laps(fmt::format("{} edits", edits));
    // Each workspace gets its turn to show what the edits have made.
    const std::array workspaces{"Rig", "Body", "Motion", "Map"};
    while (steps.count() < edits) {
        if (editor.document().edit("Edit", [&](Character& edited) { return editAnythingAtRandom(edited, random); }) &&
            steps.count() % 25 == 0)
            editor.showTab(workspaces.at(steps.count() / 25 % workspaces.size()));
        REQUIRE(faultOf(editor.character()).empty());
    }
    const Character edited = editor.character();
    laps.end("edit");
    while (steps.canUndo())
        steps.undo();
    CHECK(editor.character() == opened);
    laps.end("undo");
    while (steps.canRedo())
        steps.redo();
    CHECK(editor.character() == edited);
    laps.end("redo");
    laps.print();

    REQUIRE(saveCharacter(edited, editor.folder() / "edited.rigw"));
    const Result<Opened> reopened = readCharacter(editor.folder() / "edited.rigw");
    REQUIRE((reopened ? "" : describe(reopened.error())).empty());
    CHECK(reopened->character.skeleton == edited.skeleton);
    CHECK(reopened->character.mapping == edited.mapping);
    CHECK(reopened->character.boneSettings == edited.boneSettings);
    CHECK(reopened->character.constraints == edited.constraints);
}

} // namespace

TEST_CASE("A rig of many bones is opened, edited and saved", "[large]")
{
    workOnLargeRig(200, 10'000);
}

TEST_CASE("Several tabs open and close", "[large]")
{
    openManyTabs(3);
}

TEST_CASE("Any run of edits is undone, redone, saved and reopened", "[large][property]")
{
    editUndoAndRedo(150, GENERATE(1U, 2U));
}

TEST_CASE("Large rigs", "[.stress]")
{
    const std::size_t bones = GENERATE(500, 1000, 2000);
    workOnLargeRig(bones, 500 * bones);
}

TEST_CASE("Many tabs", "[.stress]")
{
    openManyTabs(GENERATE(5, 10, 20));
}

TEST_CASE("Long histories", "[.stress]")
{
    editUndoAndRedo(GENERATE(2500, 5000, 10'000), 3);
}
