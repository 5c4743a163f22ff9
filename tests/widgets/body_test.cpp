#include "core/body/default_physics.hpp"
#include "core/body/posed_shapes.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/skin/variants.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/body/bone_table.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QAbstractItemModelTester>
#include <QAbstractProxyModel>
#include <QClipboard>
#include <QColorDialog>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

struct BodyEditor : Editor {
    explicit BodyEditor(const std::filesystem::path& file = {})
    {
        open(file.empty() ? sampleFile("human") : file);
        showTab("Body");
    }

    void openTable(const QString& button) const
    {
        click(button);
        REQUIRE(QTest::qWaitForWindowExposed(table().window(), 30'000));
        table().window()->resize(1300, 700);
        table().window()->activateWindow();
        REQUIRE(QTest::qWaitForWindowActive(table().window(), 30'000));
        settle();
    }

    BoneTable& table() const { return find<BoneTable>("boneTable"); }
    QAbstractItemModel& rows() const { return *table().model(); }
    std::string nameAt(int row) const { return rows().index(row, 1).data().toString().toStdString(); }
    BoneIndex bone(const std::string& name) const { return boneNamed(character(), name); }
    BonePhysics physics(const std::string& name) const { return physicsOf(character())[bone(name)]; }
    std::string text(const QString& label) const { return find<QLabel>(label).text().toStdString(); }
    int steps() const { return document().undoStack().index(); }

    int column(const QString& title) const
    {
        for (int place = 0; place < rows().columnCount(); ++place)
            if (rows().headerData(place, Qt::Horizontal).toString().simplified() == title)
                return place;
        throw std::invalid_argument("no column is titled " + title.toStdString());
    }

    int rowOf(const QString& name) const
    {
        return rows().match(rows().index(0, 1), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0).row();
    }

    QPoint pixelOf(int row, const QString& title) const
    {
        const QModelIndex cell = rows().index(row, column(title));
        table().scrollTo(cell);
        return table().visualRect(cell).center();
    }

    void clickCell(int row, const QString& title, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, modifiers, pixelOf(row, title));
    }

    /// As the window system sends it: a whole click comes first.
    void doubleClick(int row, const QString& title) const
    {
        clickCell(row, title);
        QTest::mouseDClick(table().viewport(), Qt::LeftButton, {}, pixelOf(row, title));
        QTest::mouseRelease(table().viewport(), Qt::LeftButton, {}, pixelOf(row, title));
        settle();
    }

    void enter(int row, const QString& title, const QString& value) const
    {
        doubleClick(row, title);
        auto& editor = find<QLineEdit>({}, &table());
        QTest::keyClicks(&editor, value);
        QTest::keyClick(&editor, Qt::Key_Return);
        settle();
    }

    void clickHeader(const QString& title) const
    {
        const QHeaderView& header = *table().horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {pixelOf(0, title).x(), header.height() / 2});
        settle();
    }

    void answerTable(QDialogButtonBox::StandardButton button) const
    {
        QTest::mouseClick(find<QDialogButtonBox>({}, table().window()).button(button), Qt::LeftButton);
        settle();
    }

    SceneView& view() const { return find<SceneView>("sceneView"); }
    PlacedShape body(const std::string& name) const
    {
        return place(physics(name).shape, restInCharacter(character())[bone(name)], character().space.metresPerUnit);
    }
    QPoint pixelOf(const Vec3& point) const { return view().camera().project(point).value().toPoint(); }
};

} // namespace

TEST_CASE("One value fills the selected cells of a sorted and filtered table as one undo step", "[body]")
{
    const BodyEditor editor;
    editor.openTable("physicsProperties");
    const QAbstractItemModelTester tester(dynamic_cast<QAbstractProxyModel&>(editor.rows()).sourceModel(),
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    const int all = editor.rows().rowCount();
    editor.click("hideSwitchedOff");
    editor.clickHeader("Bone Name");
    editor.clickHeader("Bone Name");
    REQUIRE(editor.rows().rowCount() < all);
    REQUIRE(QString::fromStdString(editor.nameAt(0)) > QString::fromStdString(editor.nameAt(8)));

    editor.clickCell(1, "Friction");
    editor.clickCell(3, "Friction", Qt::ShiftModifier);
    editor.clickCell(6, "Friction", Qt::ControlModifier);
    const std::set chosen{editor.nameAt(1), editor.nameAt(2), editor.nameAt(3), editor.nameAt(6)};
    editor.enter(2, "Friction", "0.25");

    const PerBone<BonePhysics> physics = physicsOf(editor.character());
    for (const BoneIndex bone : physics.indices())
        CHECK(physics[bone].friction == (chosen.contains(editor.character().skeleton[bone].name) ? 0.25 : 0.8));
    CHECK(editor.document().selection().bones.size() == 4);
    CHECK(editor.steps() == 1);
    QTest::keyClick(&editor.table(), Qt::Key_Z, Qt::ControlModifier);
    CHECK(editor.physics(*chosen.begin()).friction == 0.8);
}

TEST_CASE("A column's header selects it and a value out of range is refused with its range", "[body]")
{
    const BodyEditor editor;
    editor.openTable("physicsProperties");
    editor.clickHeader("Restitution");

    editor.enter(editor.rowOf("Hips"), "Restitution", "1.5");
    CHECK_THAT(editor.text("tableMessage"), Contains("Restitution must be from 0 to 1"));
    CHECK(editor.steps() == 0);

    editor.enter(editor.rowOf("Hips"), "Restitution", "0.5");
    for (const BonePhysics& physics : physicsOf(editor.character()))
        CHECK(physics.restitution == (physics.physicalized ? 0.5 : 0.1));
}

TEST_CASE("Only one of mass and density can be edited and Cancel goes back to Apply", "[body]")
{
    const BodyEditor editor;
    editor.openTable("physicsProperties");
    const int head = editor.rowOf("Head");
    const auto editable = [&](const char* title) {
        return editor.rows().index(head, editor.column(title)).flags().testFlag(Qt::ItemIsEditable);
    };
    CHECK((editable("Density (kg/m³)") && !editable("Mass (kg)")));
    const std::string total = editor.text("tableSummary");

    editor.doubleClick(head, "Use Mass");
    CHECK((!editable("Density (kg/m³)") && editable("Mass (kg)")));
    editor.enter(head, "Mass (kg)", "20");
    CHECK(editor.text("tableSummary") != total);
    editor.answerTable(QDialogButtonBox::Apply);
    editor.enter(head, "Half L (m)", "0.3");
    CHECK(massOf(editor.character(), editor.physics("Head")) == Approx(20));
    CHECK_FALSE(editor.physics("Head").autoSize);
    editor.answerTable(QDialogButtonBox::Cancel);

    CHECK(massOf(editor.character(), editor.physics("Head")) == Approx(20));
    CHECK(editor.physics("Head").autoSize);
}

TEST_CASE("Cells are copied to a spreadsheet and pasted back", "[body]")
{
    const BodyEditor editor;
    editor.openTable("physicsProperties");
    const int spine = editor.rowOf("Spine");
    editor.clickCell(spine, "Restitution");
    editor.clickCell(spine + 1, "Friction", Qt::ShiftModifier);

    QTest::keyClick(&editor.table(), Qt::Key_C, Qt::ControlModifier);
    CHECK(QApplication::clipboard()->text().toStdString() == "0.1\t0.8\n0.1\t0.8\n");
    QApplication::clipboard()->setText("0.2\t0.3\r\n0.4\t0.5\r\n");
    QTest::keyClick(&editor.table(), Qt::Key_V, Qt::ControlModifier);
    CHECK(editor.physics("Spine").friction == 0.3);
    CHECK(editor.physics(editor.nameAt(spine + 1)).restitution == 0.4);

    editor.table().selectAll();
    QTest::keyClick(&editor.table(), Qt::Key_C, Qt::ControlModifier);
    QTest::keyClick(&editor.table(), Qt::Key_V, Qt::ControlModifier);
    CHECK(editor.steps() == 1);
}

TEST_CASE("Display shapes take a shape and a colour together and Auto Compute fits them again", "[body]")
{
    BodyEditor editor;
    editor.showTab("Display");
    editor.openTable("displayProperties");
    editor.click("hideSwitchedOff");
    editor.clickHeader("Half L (m)");
    const auto display = [&](int row) {
        return editor.character().boneSettings[editor.bone(editor.nameAt(row))].display.value();
    };

    dragMouse(*editor.table().viewport(), editor.pixelOf(0, "Colour"), editor.pixelOf(2, "Colour"));
    editor.answer([](QDialog& dialog) {
        dynamic_cast<QColorDialog&>(dialog).setCurrentColor(Qt::red);
        dialog.accept();
    });
    editor.doubleClick(1, "Colour");
    CHECK((display(0).rgb == 0xFF0000U && display(2).rgb == 0xFF0000U));

    editor.clickHeader("Bone Name");
    editor.clickCell(0, "Shape");
    editor.clickCell(1, "Shape", Qt::ShiftModifier);
    editor.doubleClick(0, "Shape");
    editor.choose("cellChoice", "Sphere");
    CHECK((display(1).shape.type == ShapeType::Sphere && !display(1).autoCompute));

    editor.click("autoComputeShapes");
    CHECK(display(1).shape == BodyFit(editor.character()).defaultDisplay()[editor.bone(editor.nameAt(1))].shape);
}

TEST_CASE("A body that is clicked is selected in the table and follows its gizmo", "[body]")
{
    const BodyEditor editor;
    editor.openTable("physicsProperties");
    editor.table().window()->move(5000, 0);
    settle();
    const PlacedShape before = editor.body("Head");
    const QPoint centre = editor.pixelOf(before.centre);

    QTest::mouseClick(&editor.view(), Qt::LeftButton, {}, centre);
    CHECK(editor.nameAt(editor.table().currentIndex().row()) == "Head");
    dragMouse(editor.view(), centre, centre + QPoint(40, 0));
    CHECK((editor.pixelOf(editor.body("Head").centre) - centre).x() == Approx(40).margin(2));

    editor.click("scaleShape");
    dragMouse(editor.view(), centre + QPoint(40, 0), centre + QPoint(80, 0));
    CHECK(editor.body("Head").halfExtents.z() > 1.2 * before.halfExtents.z());
    CHECK(editor.steps() == 2);
}

TEST_CASE("A dropped ragdoll comes to rest without changing the character", "[body]")
{
    const BodyEditor editor;

    editor.click("dropRagdoll");
    waitUntil([&] { return editor.text("ragdollState").starts_with("At rest"); });
    editor.view().frameAll();
    CHECK(editor.view().rect().contains(editor.pixelOf(editor.body("Head").centre))); // Where it will stand again.
    QTest::mouseClick(&editor.find<QWidget>("pushRagdoll"), Qt::LeftButton); // No time passes before the check.
    CHECK_THAT(editor.text("ragdollState"), Contains("Moving"));
    editor.click("resetRagdoll");

    CHECK_THAT(editor.text("ragdollState"), Contains("Click a body"));
    CHECK(editor.steps() == 0);
}

TEST_CASE("Physics is loaded from a .gcha and limits from the clips until they are reset", "[body]")
{
    BodyEditor editor;
    Character donor = editor.character();
    BodyFit(donor).ownPhysics(donor, editor.bone("Head")).friction = 0.125;
    REQUIRE(saveCharacter(donor, editor.folder() / "donor.gcha"));
    const BonePhysics neck = editor.physics("Neck");

    editor.answerFile(editor.folder() / "donor.gcha");
    editor.answer([&](QDialog& dialog) {
        auto& pairs = editor.find<QTreeWidget>("bonePairs", &dialog);
        const QPoint hips = pairs.visualItemRect(pairs.topLevelItem(0)).center();
        QTest::mouseClick(pairs.viewport(), Qt::LeftButton, {}, hips);
        QTest::mouseDClick(pairs.viewport(), Qt::LeftButton, {}, hips);
        editor.choose("cellChoice", "Head", &dialog);
        CHECK(editor.find<QComboBox>("matchMethod", &dialog).currentText() == "By hand");
        dialog.accept();
    });
    editor.click("loadPhysics");
    waitUntil([&] { return editor.steps() == 1; });
    CHECK(editor.physics("Head").friction == 0.125);
    CHECK(editor.physics("Hips").friction == 0.125);

    editor.click("limitsFromClips");
    editor.waitForTasks();
    CHECK(editor.physics("Neck").upperLimitDegrees.x() < neck.upperLimitDegrees.x());
    editor.click("resetJointLimits");
    CHECK(editor.physics("Neck").upperLimitDegrees == neck.upperLimitDegrees);
    editor.click("resetPhysics");
    CHECK(editor.physics("Head").friction == 0.8);
}

TEST_CASE("Auto Compute reads the geometry file of a character that has no mesh", "[body]")
{
    const ScratchFolder files;
    std::filesystem::copy_file(sampleFile("human"), files / "human.glb");
    const Character human = openCharacter(files / "human.glb").value().character;
    REQUIRE(saveCharacter(human, files / "human.rigw"));
    std::filesystem::rename(files / "human.glb", files / "away.glb");
    BodyEditor editor(files / "human.rigw");
    std::filesystem::rename(files / "away.glb", files / "human.glb");
    editor.showTab("Display");

    editor.click("autoComputeShapes");
    editor.waitForTasks();

    const BoneIndex head = editor.bone("Head");
    CHECK(editor.character().meshes.empty());
    CHECK(editor.character().boneSettings[head].display.value().shape == BodyFit(human).defaultDisplay()[head].shape);
}

TEST_CASE("The panels edit the perception box and blend shapes and variants and blind data", "[body]")
{
    const BodyEditor editor;
    const auto body = [&] { return editor.character().body; };

    editor.showTab("Display");
    editor.type("perceptionExtentX", "0.75");
    CHECK(body().perception.box.value().extents.x() == 0.75);
    editor.click("autoComputeBox");
    CHECK_FALSE(body().perception.box);

    editor.showTab("Meshes");
    editor.type("weight.Face.Smile", "0.5");
    CHECK(body().blendShapeGroups == std::vector<BlendShapeGroup>{{"Face", {{"Smile", 0.5}}}});
    editor.click("removeBlendShapeGroup");
    CHECK(body().blendShapeGroups.value().empty());
    editor.find<QToolButton>("addBlendShapeGroup").menu()->actions().at(0)->trigger();
    settle();
    CHECK_FALSE(editor.find<QToolButton>("addBlendShapeGroup").isEnabled());

    editor.click("addVariantGroup");
    editor.type("variantName", "Hats");
    auto& members = editor.find<QTreeWidget>("variantMembers");
    const QRect first = members.visualItemRect(members.topLevelItem(0));
    QTest::mouseClick(members.viewport(), Qt::LeftButton, {}, {first.left() + 10, first.center().y()});
    CHECK(body().variants ==
          std::vector<VariantGroup>{{"Hats", VariantMode::PickOne, {{meshNamesOf(editor.character())[0]}}}});

    editor.showTab("Data");
    editor.type("blindData", "Hips.mood, grip");
    CHECK_THAT(editor.text("blindDataVerdict"), Contains("'grip' is not of the form"));
    CHECK(body().blindData.empty());
    editor.type("blindData", "Hips.mood, Head.age");
    CHECK(body().blindData == Names{"Hips.mood", "Head.age"});
}

TEST_CASE_METHOD(BodyEditor, "Sizes pasted with a new shape all arrive", "[body]")
{
    openTable("physicsProperties");
    REQUIRE(physics("LeftLowerLeg").shape.type == ShapeType::Capsule);
    const int row = rowOf("LeftLowerLeg");
    const int shape = column("Shape");
    table().setCurrentIndex(rows().index(row, shape - 3));
    QGuiApplication::clipboard()->setText("0.2\t0.05\t0.08\tBox");
    table().paste();

    CHECK(physics("LeftLowerLeg").shape.type == ShapeType::Box);
    CHECK(physics("LeftLowerLeg").shape.halfExtents.isApprox(Vec3(0.05, 0.08, 0.2)));
}

TEST_CASE_METHOD(BodyEditor, "Cancel leaves what has been saved", "[body]")
{
    openTable("physicsProperties");
    enter(rowOf("Hips"), "Friction", "0.25");
    document().markSaved(folder() / "saved.rigw");
    enter(rowOf("Hips"), "Friction", "0.5");
    answerTable(QDialogButtonBox::Cancel);
    CHECK(physics("Hips").friction == 0.25);
}

TEST_CASE_METHOD(BodyEditor, "Escape resets a running ragdoll and keeps the table's edits", "[body]")
{
    const auto running = [&] { return window().findChild<QAction*>("resetRagdoll")->isEnabled(); };
    click("dropRagdoll");
    REQUIRE(running());
    press(Qt::Key_Escape);
    CHECK_FALSE(running());

    openTable("physicsProperties");
    enter(rowOf("Hips"), "Friction", "0.25");
    click("dropRagdoll");
    QTest::keyClick(&table(), Qt::Key_Escape);
    CHECK_FALSE(running());
    CHECK(physics("Hips").friction == 0.25);
}

TEST_CASE_METHOD(BodyEditor, "A reload fits automatic shapes again and keeps their other settings", "[body]")
{
    openTable("physicsProperties");
    enter(rowOf("LeftLowerLeg"), "Friction", "0.25");
    answerTable(QDialogButtonBox::Ok);
    const double length = physics("LeftLowerLeg").shape.halfExtents.z();
    Character tall = readCharacter(sampleFile("human")).value().character;
    Bone& foot = tall.skeleton[bone("LeftFoot")];
    foot = makeBone(foot.name, foot.parent, {foot.parentFromBone.translation * 2, foot.parentFromBone.rotation});
    tall.meshes.clear();
    tall.clips = {};
    REQUIRE(saveCharacter(tall, folder() / "tall.glb"));

    answerFile(folder() / "tall.glb");
    answer([](QDialog& dialog) { dialog.accept(); });
    press(Qt::Key_R, Qt::ControlModifier);
    waitForTasks();

    CHECK(physics("LeftLowerLeg").shape.halfExtents.z() > 1.4 * length);
    CHECK(physics("LeftLowerLeg").friction == 0.25);
}
