#include "core/mapping/edits/edits.hpp"
#include "core/mapping/edits/option_edits.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/skeleton/skeleton_model.hpp"

#include <QAbstractItemModelTester>

#include <semaphore>
#include <thread>

using namespace rigwright;
using namespace rigwright::test;

namespace {

Document::Edit renameTo(const std::string& name)
{
    return [name](Character& character) { return Status().map([&] { character.name = name; }); };
}

} // namespace

TEST_CASE("An edit that is refused or changes nothing leaves no undo step", "[document]")
{
    startApplication();
    Document document(sampleHuman());
    const std::string name = document.character().name;

    CHECK(document.edit("Same", renameTo(name)));
    CHECK_FALSE(document.edit("Refused", [](Character& character) -> Status {
        character.name = "half done";
        return refusal("no");
    }));
    CHECK_FALSE(
        document.edit("Unsound", [](Character& character) { return Status().map([&] { character.skeleton = {}; }); }));

    CHECK(document.character().name == name);
    CHECK_FALSE(document.isModified());
}

TEST_CASE("A drag is one undo step and Escape leaves none", "[document]")
{
    startApplication();
    Document document(sampleHuman());
    const Character before = document.character();

    document.preview(renameTo("a"));
    document.abandonPreview();
    CHECK(document.character() == before);

    document.preview(renameTo("b"));
    document.preview(renameTo("c"));
    document.commitPreview("Drag");
    CHECK(document.character().name == "c");
    CHECK(document.undoStack().count() == 1);
    document.undoStack().undo();
    CHECK(document.character() == before);
}

TEST_CASE("Undo drops a node from the selection when it takes the node away", "[document]")
{
    startApplication();
    Document document(sampleHuman());
    document.edit("Add", [](Character& character) {
        return createNode(character.mapping, NodeType::Limb, {}).map([](NodeId) {});
    });
    document.selectNodes({document.character().mapping.nodes[0].id});
    document.undoStack().undo();
    CHECK(document.selection() == Selection());
}

TEST_CASE("The skeleton model keeps Qt's rules as the start joint moves", "[document]")
{
    startApplication();
    Document document(sampleHuman());
    SkeletonModel model(document);
    const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::Fatal);
    const BoneIndex neck = boneNamed(document.character(), "Neck");

    REQUIRE(document.edit("Start", [&](Character& character) { return setStartBone(character, neck); }));

    CHECK(model.index(0, SkeletonModel::NameColumn, {}).data() == "Neck");
    CHECK(model.indexOf(boneNamed(document.character(), "Head"), SkeletonModel::IdColumn).data() == "1");
    CHECK_FALSE(model.indexOf(boneNamed(document.character(), "Hips")).isValid());
}

TEST_CASE_METHOD(Editor, "Background work shows its progress and stops at Cancel", "[document]")
{
    std::binary_semaphore started(0);
    bool finished = false;
    window().tasks().run(
        "Working", &window(),
        [&](const Progress& progress) {
            progress.report(0.25);
            started.release();
            while (!progress.cancelled())
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            return Status();
        },
        [&](const Status&) { finished = true; });
    started.acquire();
    settle();
    CHECK(window().tasks().shareDone() == 0.25);

    answerMessage(QMessageBox::Cancel);
    CHECK_FALSE(window().close());
    CHECK_THAT(lastMessage(), Catch::Contains("Working"));

    click("cancelTasks");

    waitForTasks();
    CHECK_FALSE(finished);
}

TEST_CASE("What an edit lost is listed only while that edit stands", "[document]")
{
    startApplication();
    Document document(sampleHuman());
    document.addNotes({warning({.cause = "from opening"})});
    REQUIRE(document.edit("Rename", renameTo("B")));
    document.addLosses({warning({.cause = "lost"})});

    document.undoStack().undo();
    CHECK(document.notes() == Diagnostics{warning({.cause = "from opening"})});
    document.undoStack().redo();
    CHECK(document.notes().size() == 2);
}
