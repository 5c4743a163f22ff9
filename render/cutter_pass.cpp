#include "render/cutter_pass.hpp"

#include "render/shader.hpp"

#include <QOpenGLFramebufferObject>
#include <QOpenGLTexture>

#include <array>

namespace rigwright {
namespace {

/// Four cutters, or four folds of one, along any ray. The counts of this many fill two RGBA targets.
constexpr int mostLayers = 8;

void allocate(QOpenGLTexture& texture, QOpenGLTexture::TextureFormat format, QSize pixels, int layers)
{
    texture.setFormat(format);
    texture.setSize(pixels.width(), pixels.height());
    texture.setLayers(layers);
    texture.setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    texture.allocateStorage();
}

} // namespace

struct CutterPass::Targets {
    explicit Targets(QSize pixels)
        : peeled(pixels, QOpenGLFramebufferObject::CombinedDepthStencil, GL_TEXTURE_2D, GL_R32F), counted(pixels)
    {
        allocate(layers, QOpenGLTexture::R32F, pixels, mostLayers);
        allocate(counts, QOpenGLTexture::RGBA16F, pixels, mostLayers / 4);
    }

    QOpenGLFramebufferObject
        peeled; ///< Each layer is drawn here and copied, as a texture being read cannot be drawn to.
    QOpenGLFramebufferObject counted; ///< Draws to `counts`.
    QOpenGLTexture layers{QOpenGLTexture::Target2DArray};
    QOpenGLTexture counts{QOpenGLTexture::Target2DArray};
};

CutterPass::CutterPass(int firstUnit) : m_firstUnit(firstUnit) {}
CutterPass::~CutterPass() = default;

std::optional<QString> CutterPass::initialize()
{
    initializeOpenGLFunctions();
    if (!buildProgram(m_peel, {"mesh.vert", "cut_peel.frag"}))
        return m_peel.log();
    if (!buildProgram(m_count, {"mesh.vert", "cut_count.frag"}))
        return m_count.log();
    return std::nullopt;
}

void CutterPass::measure(const Draw& draw)
{
    GLint framebuffer = 0;
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, viewport.data());
    if (const QSize pixels(viewport[2], viewport[3]); !m_targets || m_targets->peeled.size() != pixels)
        makeTargets(pixels);

    m_targets->layers.bind(static_cast<uint>(m_firstUnit));
    peel(draw);
    count(draw);
    m_targets->counts.bind(static_cast<uint>(m_firstUnit + 1));
    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(framebuffer));
}

void CutterPass::makeTargets(QSize pixels)
{
    m_targets = std::make_unique<Targets>(pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, m_targets->counted.handle());
    constexpr std::array<GLenum, 2> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    for (GLint layer = 0; const GLenum attachment : attachments)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, m_targets->counts.textureId(), 0, layer++);
    glDrawBuffers(attachments.size(), attachments.data());
}

void CutterPass::peel(const Draw& draw)
{
    constexpr std::array<GLfloat, 4> noSurface{2};
    const QSize pixels = m_targets->peeled.size();
    GLuint query = 0;
    glGenQueries(1, &query);
    glBindFramebuffer(GL_FRAMEBUFFER, m_targets->peeled.handle());
    glDisable(GL_BLEND);
    for (m_layerCount = 0; m_layerCount < mostLayers; ++m_layerCount) {
        glClearBufferfv(GL_COLOR, 0, noSurface.data());
        glClear(GL_DEPTH_BUFFER_BIT);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
        draw(m_peel, Portion::Cutters);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
        GLuint anyLeft = 0;
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &anyLeft);
        if (anyLeft == 0)
            break;
        m_targets->layers.bind(static_cast<uint>(m_firstUnit));
        glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, m_layerCount, 0, 0, pixels.width(), pixels.height());
    }
    glEnable(GL_BLEND);
    glDeleteQueries(1, &query);
}

void CutterPass::count(const Draw& draw)
{
    constexpr std::array<GLfloat, 4> zero{};
    glBindFramebuffer(GL_FRAMEBUFFER, m_targets->counted.handle());
    glClearBufferfv(GL_COLOR, 0, zero.data());
    glClearBufferfv(GL_COLOR, 1, zero.data());
    glBlendFunc(GL_ONE, GL_ONE);
    draw(m_count, Portion::Body);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void CutterPass::setUniforms(QOpenGLShaderProgram& program, Portion portion) const
{
    program.setUniformValue("cutLayers", m_firstUnit);
    program.setUniformValue("cutCounts", m_firstUnit + 1);
    program.setUniformValue("cutLayerCount", portion == Portion::All ? 0 : m_layerCount);
    program.setUniformValue("isCutter", portion == Portion::Cutters ? 1 : 0);
}

} // namespace rigwright
