#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/mapping/layout.hpp"
#include "core/rig/bone_editing.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/map/node_item.hpp"
#include "widgets/map/node_scene.hpp"
#include "widgets/map/node_view.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

struct MapEditor : Editor {
    MapEditor() { open(sampleFile("human")); }

    NodeView& view() const { return find<NodeView>("nodeView"); }
    QWidget& canvas() const { return *view().viewport(); }
    const MappingNode& node(const char* name) const { return nodeNamed(character(), name); }
    const NodeItem& item(const char* name) const
    {
        return *dynamic_cast<NodeScene&>(*view().scene()).itemOf(node(name).id);
    }
    QPoint pixelOf(const char* name, QPointF inNode = {70, 10}) const
    {
        return view().mapFromScene(item(name).mapToScene(inNode));
    }

    void selectNode(const char* name) const
    {
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pixelOf(name));
        settle();
    }

    void dropFromPalette(const QString& entry, QPoint at = {200, 200}) const
    {
        const QAbstractItemModel& palette = *find<QListWidget>("nodePalette").model();
        const std::unique_ptr<QMimeData> data(
            palette.mimeData(palette.match(palette.index(0, 0), Qt::DisplayRole, entry)));
        dropOn(canvas(), at, *data);
    }

    void clickInTree(const QString& bone, Qt::KeyboardModifiers modifiers = {}) const
    {
        auto& tree = find<QTreeView>("skeletonTree");
        const QModelIndex index =
            tree.model()
                ->match(tree.model()->index(0, 0), Qt::DisplayRole, bone, 1, Qt::MatchExactly | Qt::MatchRecursive)
                .at(0);
        tree.scrollTo(index);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers, tree.visualRect(index).topLeft() + QPoint(12, 8));
        settle();
    }

    void dropTreeSelection(QPoint at) const
    {
        const auto& tree = find<QTreeView>("skeletonTree");
        dropOn(canvas(), at,
               *std::unique_ptr<QMimeData>(tree.model()->mimeData(tree.selectionModel()->selectedIndexes())));
    }

    void clickInViewport(const std::string& bone) const
    {
        auto& scene = find<SceneView>("sceneView");
        const Vec3 joint = restInCharacter(character())[boneNamed(character(), bone)].translation();
        QTest::mouseClick(&scene, Qt::LeftButton, {}, scene.camera().project(joint)->toPoint());
        settle();
    }
};

} // namespace

TEST_CASE_METHOD(MapEditor, "A rig goes from opening through a template and auto-mapping to a gcha", "[window]")
{
    const Mapping automatic = character().mapping;
    CHECK_FALSE(document().isModified());
    dropFromPalette("Biped");
    CHECK_THAT(toast(), Contains("empty workspace"));

    click("clearMapping");
    CHECK(character().mapping.nodes.empty());
    dropFromPalette("Biped");
    CHECK(character().mapping.nodes.size() == 19);

    clickInTree("LeftUpperArm");
    clickInTree("LeftHand", Qt::ControlModifier);
    dropTreeSelection(pixelOf("LeftArm", {100, 30}));
    CHECK(namesIn(character(), node("LeftArm").extension) == Names{"LeftUpperArm", "LeftForearm", "LeftHand"});
    clickInTree("LeftShoulder");
    dropTreeSelection(pixelOf("LeftArm", {20, 30}));
    CHECK(namesIn(character(), node("LeftArm").auxiliary) == Names{"LeftShoulder"});

    press(Qt::Key_E, Qt::ControlModifier);
    CHECK_THAT(toast(), Contains("unfinished"));
    CHECK(find<QListWidget>("problemList").count() == 18);

    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK_FALSE(node("LeftArm").extension);

    const int steps = document().undoStack().index();
    click("autoCompute");
    waitForTasks();
    CHECK(character().mapping == automatic);
    CHECK(document().undoStack().index() == steps + 1);

    answerFile(folder() / "human.gcha");
    click("export.gcha");
    waitForTasks();
    const Character exported = readCharacter(folder() / "human.gcha").value().character;
    CHECK(namesIn(exported, nodeNamed(exported, "RightLeg").extension) ==
          Names{"RightUpperLeg", "RightLowerLeg", "RightFoot"});
}

TEST_CASE_METHOD(MapEditor, "Nodes are linked by dragging and a refused link says why", "[window]")
{
    click("clearMapping");
    dropFromPalette("Pelvis", {80, 100});
    dropFromPalette("Limb", {280, 200});
    dropFromPalette("Effector", {280, 300});
    const auto portOf = [&](std::optional<QPointF> port) { return view().mapFromScene(*port); };

    dragMouse(canvas(), portOf(item("Pelvis").childPort()), pixelOf("Effector"));
    CHECK(toast() == "An effector hangs from a limb.");
    CHECK_FALSE(node("Effector").parent);

    dragMouse(canvas(), portOf(item("Pelvis").childPort()), pixelOf("Limb"));
    dragMouse(canvas(), portOf(item("Effector").parentPort()), pixelOf("Limb"));
    CHECK(node("Limb").parent == node("Pelvis").id);
    CHECK(node("Effector").parent == node("Limb").id);

    dragMouse(canvas(), portOf(item("Limb").parentPort()), {20, 400});
    CHECK_FALSE(node("Limb").parent);
}

TEST_CASE_METHOD(MapEditor, "Box-selected nodes move and are deleted in one step each", "[window]")
{
    const NodePosition thumb = node("LeftThumb").position;
    const std::size_t count = character().mapping.nodes.size();
    dragMouse(canvas(), pixelOf("LeftThumb", {nodeWidth(NodeType::Effector) / 2, -4}), pixelOf("LeftMiddle"));
    REQUIRE(document().selection().nodes.size() == 3);

    dragMouse(canvas(), pixelOf("LeftIndex"), pixelOf("LeftIndex", {40, 10}));
    CHECK(node("LeftThumb").position.x == Approx(thumb.x - 30).margin(2));
    CHECK(character().mapping.origin == MappingOrigin::Automatic);

    find<QWidget>("skeletonTree").setFocus();
    press(Qt::Key_Delete);
    CHECK(character().mapping.nodes.size() == count);
    view().setFocus();
    press(Qt::Key_Delete);
    CHECK(character().mapping.nodes.size() == count - 3);
    CHECK(document().undoStack().count() == 2);
}

TEST_CASE_METHOD(MapEditor, "The tree and the viewport and the node editor share one selection", "[window]")
{
    const QItemSelectionModel& rows = *find<QTreeView>("skeletonTree").selectionModel();
    clickInViewport("LeftLowerLeg");
    CHECK(rows.selectedRows().at(0).data() == "LeftLowerLeg");
    CHECK(document().selection().nodes == std::vector{node("LeftLeg").id});

    selectNode("RightArm");
    CHECK(rows.selectedRows().size() == 4);

    type("boneFilter", "toes");
    CHECK(document().selection().nodes == std::vector{node("RightArm").id});
    clickInTree("RightToes");
    CHECK(document().selection().bones == std::vector{boneNamed(character(), "RightToes")});
}

TEST_CASE_METHOD(MapEditor, "The inspector edits a node and a chain is picked in the viewport", "[window]")
{
    selectNode("LeftLeg");
    type("nodeName", "<b>Peg & leg");
    choose("limbKind", "Other");
    const auto leg = [&] { return node("<b>Peg & leg"); };
    CHECK(leg().kind == LimbKind::Other);

    const Vec3 normal = leg().extension->normalInFirst;
    QWidget* extension = &find<QWidget>("extensionChain");
    QTest::mouseClick(&find<QWidget>("flipPlane", extension), Qt::LeftButton);
    CHECK(leg().extension->normalInFirst == -normal);

    auto& bones = find<QTreeWidget>("ikUse");
    const QRect box = bones.visualRect(bones.model()->index(1, 2));
    QTest::mouseClick(bones.viewport(), Qt::LeftButton, {}, {box.left() + 9, box.center().y()});
    CHECK(findRollBone(character().mapping, boneNamed(character(), "LeftLowerLeg")));

    QTest::mouseClick(&find<QWidget>("pickChain", extension), Qt::LeftButton);
    clickInViewport("LeftLowerLeg");
    clickInViewport("LeftUpperLeg");
    CHECK(namesIn(character(), leg().extension) == Names{"LeftUpperLeg", "LeftLowerLeg"});
    choose("lastBone", "LeftFoot", extension);
    CHECK(leg().extension->last == boneNamed(character(), "LeftFoot"));
}

TEST_CASE_METHOD(MapEditor, "Skeleton options apply at once and lock when the mapping is edited", "[window]")
{
    showTab("Skeleton");
    choose("detectionMode", "Current Values");
    choose("restClip", "Walk");
    type("restTime", "0.25");
    CHECK(character().rest == RestChoice{DetectionMode::CurrentValues, ClipTime{ClipIndex(), 0.25}});
    choose("unit", "Feet");
    type("groundHeight", "-0.5");
    choose("frontAxis", "-Z");
    CHECK(character().space == SourceSpace{Vec3::UnitY(), -Vec3::UnitZ(), 0.3048, -0.5});

    selectNode("Head");
    press(Qt::Key_Delete);
    CHECK_FALSE(find<QWidget>("detectionMode").isEnabled());
    CHECK(find<QWidget>("reloadSkeleton").isEnabled());
}

TEST_CASE_METHOD(MapEditor, "A character's new name is saved, exported and undone", "[window]")
{
    const std::string name = "Guard <2> & \"co\"";
    showTab("Skeleton");
    type("characterName", QString::fromStdString(name));
    for (const char* file : {"hero.rigw", "hero.gcha", "hero.glb"}) {
        CAPTURE(file);
        REQUIRE(saveCharacter(character(), folder() / file));
        CHECK(readCharacter(folder() / file).value().character.name == name);
    }

    type("characterName", " ");
    CHECK_THAT(toast(), Contains("needs a name"));
    CHECK(find<QLineEdit>("characterName").text().toStdString() == name);
    document().undoStack().undo();
    settle();
    CHECK(find<QLineEdit>("characterName").text() == "human");
}

TEST_CASE_METHOD(Editor, "The tab of a character with no file follows its name", "[window]")
{
    window().addPage(std::make_unique<Document>(newCharacter("Untitled")));
    settle();
    showTab("Skeleton");
    for (const char* name : {"Crab", "Lobster"}) {
        type("characterName", name);
        CHECK(window().windowTitle().startsWith(name));
    }
}

TEST_CASE_METHOD(MapEditor, "A pin from a bone's menu solves the mapping again", "[window]")
{
    clickInTree("LeftShoulder");
    auto& tree = find<QTreeView>("skeletonTree");
    emit tree.customContextMenuRequested(tree.visualRect(tree.currentIndex()).center());
    QWidget* menu = QApplication::activePopupWidget();
    REQUIRE(menu);
    for (QAction* action : menu->findChildren<QAction*>())
        if (action->text() == "Ignored")
            action->trigger();
    menu->close();
    CHECK_FALSE(document().uses()[boneNamed(character(), "LeftForearm")].node);

    showTab("Auto-map");
    type("rollMaxAngle", "7");
    click("unpin");
    CHECK(character().detection == DetectionOptions{.rollMaxAngleDegrees = 7});
    CHECK(document().uses()[boneNamed(character(), "LeftForearm")].state == BoneState::LimbExtension);
}

TEST_CASE_METHOD(MapEditor, "A saved template joins the palette and can be filled", "[window]")
{
    selectNode("Head");
    type("nodeName", "Skull");
    answer([](QDialog& dialog) {
        dynamic_cast<QInputDialog&>(dialog).setTextValue("../Mine");
        dialog.accept();
    });
    window().findChild<QAction*>("saveTemplate")->trigger();

    click("clearMapping");
    dropFromPalette("../Mine");
    CHECK_FALSE(node("Skull").extension);
    click("fillNodes");
    CHECK(node("Skull").extension->last == boneNamed(character(), "Head"));
    CHECK(document().problems().empty());
}

TEST_CASE_METHOD(Editor, "A doubted rig offers its readings and a click takes one", "[window]")
{
    open(folder().write("flat.bvh", flatFigureBvh()));
    waitForTasks();
    const Vec3 guessed = character().space.front;
    click("reading2");
    CHECK(character().space.front == -guessed);
    CHECK_FALSE(isDoubted(character().mapping));
    CHECK_THROWS(find<QWidget>("readings"));

    document().undoStack().undo();
    waitForTasks();
    CHECK(character().space.front == guessed);
    choose("bodyKind", "Bird", &find<QWidget>("readings"));
    settle();
    CHECK(findNode(character().mapping, "LeftWing"));
}

TEST_CASE_METHOD(MapEditor, "Notes on an earlier reading go when the rig is read again", "[window]")
{
    const auto shortOfLegs = [&] { return std::ranges::count(document().notes(), "body", &Diagnostic::place); };
    CHECK_THROWS(find<QWidget>("readings"));
    showTab("Auto-map");
    choose("bodyKind", "Spider");
    waitForTasks();
    CHECK(shortOfLegs() == 1);
    document().undoStack().undo();
    CHECK(shortOfLegs() == 0);
}
