#include "render/camera.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;

TEST_CASE("The front view shows the character's left on the right of the screen", "[camera]")
{
    Camera camera;
    camera.resize({400, 400});
    camera.setView(StandardView::Front);
    camera.frame({Vec3(-1, 0, -1), Vec3(1, 2, 1)});

    CHECK(*camera.project({0, 1, 0}) == QPointF(200, 200));
    const QPointF corner = *camera.project({1, 2, 0});
    CHECK((corner.x() > 350 && corner.x() < 400));
    CHECK((corner.y() > 0 && corner.y() < 50));
}

TEST_CASE("Picking and drawing agree on where a point is", "[camera][property]")
{
    const auto seed = GENERATE(range(0u, 40u));
    CAPTURE(seed);
    std::mt19937 random(seed);
    Camera camera;
    camera.resize({640, 360});
    camera.setView(static_cast<StandardView>(seed % 4));
    camera.frame({-Vec3::Ones(), Vec3::Ones()});
    camera.pan({randomBetween(random, -50, 50), randomBetween(random, -50, 50)});
    const Vec3 point = randomVector(random);

    const QPointF pixel = *camera.project(point);

    const glm::vec4 clip = camera.clipFromCharacter() * glm::vec4(point.x(), point.y(), point.z(), 1);
    CHECK(pixel.x() == Approx((clip.x / clip.w + 1) * 320).margin(0.01));
    CHECK(pixel.y() == Approx((1 - clip.y / clip.w) * 180).margin(0.01));
    const Ray ray = camera.rayThrough(pixel);
    CHECK(rejectFrom(point - ray.origin, ray.direction).norm() < 1e-9);
}
