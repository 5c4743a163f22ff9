#include "core/math/transform.hpp"

#include <cmath>

namespace rigwright {

Affine toAffine(const Transform& transform)
{
    Affine matrix = Affine::Identity();
    matrix.linear() = transform.rotation.toRotationMatrix() * transform.scale.asDiagonal();
    matrix.translation() = transform.translation;
    return matrix;
}

Transform decompose(const Affine& matrix)
{
    return decompose(matrix, Vec3::Ones());
}

Transform decompose(const Affine& matrix, const Vec3& signs)
{
    Vec3 flip = signs.unaryExpr([](double sign) { return sign < 0 ? -1.0 : 1.0; });
    const Mat3 linear = matrix.linear();
    if (linear.determinant() * flip.prod() < 0)
        flip.x() = -flip.x();
    const Mat3 axes = linear * flip.asDiagonal();

    const Vec3 x = directionOr(axes.col(0), directionOr(axes.col(1).cross(axes.col(2)), Vec3::UnitX()));
    const Vec3 y = directionOr(rejectFrom(axes.col(1), x), directionOr(axes.col(2).cross(x), x.unitOrthogonal()));
    Mat3 rotation;
    rotation << x, y, x.cross(y);
    return {.translation = matrix.translation(),
            .rotation = Quat(rotation).normalized(),
            .scale = axes.colwise().norm().transpose().cwiseProduct(flip)};
}

Affine safeInverse(const Affine& matrix)
{
    if (std::isnormal(matrix.linear().determinant()))
        return matrix.inverse();
    Transform rigid = decompose(matrix);
    rigid.scale = Vec3::Ones();
    return toAffine(rigid).inverse();
}

bool isFinite(const Transform& transform)
{
    return transform.translation.allFinite() && transform.rotation.coeffs().allFinite() && transform.scale.allFinite();
}

} // namespace rigwright
