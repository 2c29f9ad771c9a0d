package dev.chartermcp.embedded.ignitionrag.embedding;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.langchain4j.model.embedding.onnx.AbstractInProcessEmbeddingModel;
import dev.langchain4j.model.embedding.onnx.OnnxBertBiEncoder;
import dev.langchain4j.model.embedding.onnx.PoolingMode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * LangChain4j's quantised model, with one thread a text. Its stock session spreads each text over every core, which
 * wastes them in waiting as soon as two texts are embedded at once.
 */
final class MiniLm extends AbstractInProcessEmbeddingModel {
    private static final Pattern UNREADABLE = Pattern.compile("[\\p{C}\\p{Z}\\p{M}\\uFFFD]*+");

    private static @Nullable MiniLm instance;

    private final OnnxBertBiEncoder encoder;

    private MiniLm(OnnxBertBiEncoder encoder) {
        super(Runnable::run);
        this.encoder = encoder;
    }

    /** One for the process, as its native libraries load only once. The tokenizer's unpack into {@code cache}. */
    static synchronized MiniLm loaded(Path cache) {
        if (instance == null) {
            System.setProperty("DJL_CACHE_DIR", cache.toString());
            System.setProperty("ai.djl.offline", "true");
            System.setProperty("OPT_OUT_TRACKING", "true");
            instance = new MiniLm(CompletableFuture.supplyAsync(MiniLm::load, MiniLm::onOwnThread)
                    .join());
        }
        return instance;
    }

    float[] vector(String text) {
        // The library fails on a text in which it finds no token.
        return embed(UNREADABLE.matcher(text).matches() ? "." : text).content().vector();
    }

    @Override
    protected OnnxBertBiEncoder model() {
        return encoder;
    }

    @Override
    protected Integer knownDimension() {
        return Embedder.DIMENSIONS;
    }

    /**
     * An interrupt while a native library unpacks would fail it for good, and DJL looks for its own through the context
     * class loader, which on a pool's thread cannot see into our jar.
     */
    private static void onOwnThread(Runnable loading) {
        Thread thread = new Thread(loading, "embedding-model");
        thread.setContextClassLoader(MiniLm.class.getClassLoader());
        thread.start();
    }

    private static OnnxBertBiEncoder load() {
        OrtEnvironment runtime = OrtEnvironment.getEnvironment();
        try (InputStream model = resource("/all-minilm-l6-v2-q.onnx");
                InputStream tokenizer = resource("/all-minilm-l6-v2-q-tokenizer.json");
                var options = new OrtSession.SessionOptions()) {
            runtime.setTelemetry(false);
            options.setIntraOpNumThreads(1);
            OrtSession session = runtime.createSession(model.readAllBytes(), options);
            return new OnnxBertBiEncoder(runtime, session, tokenizer, PoolingMode.MEAN);
        } catch (IOException | OrtException e) {
            throw new IllegalStateException("The embedding model cannot be loaded", e);
        }
    }

    private static InputStream resource(String name) {
        return Objects.requireNonNull(MiniLm.class.getResourceAsStream(name), name);
    }
}
