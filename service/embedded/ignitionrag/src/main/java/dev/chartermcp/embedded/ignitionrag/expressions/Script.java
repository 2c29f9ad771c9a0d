package dev.chartermcp.embedded.ignitionrag.expressions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Daemons;
import dev.chartermcp.embedded.ignitionrag.assist.Excerpts;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import io.roastedroot.quickjs4j.core.Builtins;
import io.roastedroot.quickjs4j.core.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import run.endive.runtime.ByteArrayMemory;
import run.endive.wasm.types.MemoryLimits;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One run of a user's JavaScript, in a QuickJS of its own compiled to WebAssembly. It sees its scope and nothing else:
 * no files, network, Java or earlier run.
 */
public final class Script {
    private static final int MEMORY_MEGABYTES = 32;
    private static final int PAGES_PER_MEGABYTE = 16;
    private static final int MAX_LOG_LINES = 200;
    private static final int MAX_LINE_LENGTH = 2_000;

    /** Bounds the memory of all scripts together. */
    private static final Semaphore SLOTS = new Semaphore(4, true);

    private static final String HARNESS = harness();
    private static final BigInteger LARGEST_EXACT = BigInteger.TWO.pow(53);

    /** What a script returned, which is a missing node for undefined, and the lines that it logged. */
    public record Result(JsonNode result, List<String> logs) {}

    private final String code;
    private final ObjectNode scope;
    private final String mark = UUID.randomUUID() + ":";
    private final List<String> logs = new ArrayList<>();
    private @Nullable String returned;
    private String error = "it ended without a result";

    private Script(String code, ObjectNode scope) {
        this.code = code;
        this.scope = scope;
    }

    /** Throws an {@link ApiException} if the code fails, or passes its limit of time or memory. */
    public static Result run(String code, ObjectNode scope, Duration limit) {
        try {
            SLOTS.acquire();
            try {
                return new Script(code, scope).runWithin(limit);
            } finally {
                SLOTS.release();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private Result runWithin(Duration limit) throws InterruptedException {
        // Starting QuickJS is not the script's doing, so it happens before the clock starts.
        try (Engine engine = engine()) {
            int harness = engine.compile(HARNESS);
            FutureTask<Void> task = new FutureTask<>(() -> engine.exec(harness), null);
            Thread thread = Daemons.named("script-").newThread(task);
            thread.start();
            try {
                task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                // The compiled WebAssembly checks for an interrupt in every loop and call.
                task.cancel(true);
            }
        } catch (TimeoutException late) {
            throw NodeFailure.because(
                    "SCRIPT_TIMED_OUT", "The code ran for more than %d ms.".formatted(limit.toMillis()));
        } catch (ExecutionException trapped) {
            throw failed("it ran out of stack, or of its %d MB of memory".formatted(MEMORY_MEGABYTES));
        }
        return result();
    }

    private Result result() {
        if (returned == null) {
            throw failed(error);
        }
        try {
            return new Result(Json.MAPPER.readTree(returned), logs);
        } catch (JacksonException unreadable) {
            throw failed("what it returned is too large or too deeply nested");
        }
    }

    private Engine engine() {
        Builtins host = Builtins.builder("host")
                .addVoidToString("code", () -> code)
                .addVoidToString("mark", () -> mark)
                .addVoidToString("scope", this::markedScope)
                .addStringToVoid("log", this::log)
                .addStringToVoid("succeed", json -> returned = json)
                .addStringToVoid("fail", message -> error = shortened(message))
                .build();
        return Engine.builder()
                .addBuiltins(host)
                .withMemoryFactory(limits -> new ByteArrayMemory(
                        new MemoryLimits(limits.initialPages(), MEMORY_MEGABYTES * PAGES_PER_MEGABYTE)))
                .withStdout(new Discard())
                .withStderr(new Discard())
                .build();
    }

    private String markedScope() {
        var json = new ByteArrayOutputStream();
        try (JsonGenerator marking = new JsonGeneratorDelegate(Json.MAPPER.createGenerator(json), false) {
            @Override
            public JsonGenerator writeNumber(long number) {
                return writeNumber(BigInteger.valueOf(number));
            }

            @Override
            public JsonGenerator writeNumber(BigInteger number) {
                return number.abs().compareTo(LARGEST_EXACT) > 0
                        ? writeString(mark + number)
                        : super.writeNumber(number);
            }
        }) {
            Json.MAPPER.writeValue(marking, scope);
        }
        return json.toString(UTF_8);
    }

    private static String harness() {
        try {
            return new ClassPathResource("harness.js", Script.class).getContentAsString(UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private void log(String line) {
        if (logs.size() < MAX_LOG_LINES) {
            logs.add(shortened(line));
        }
    }

    private static String shortened(String line) {
        return Excerpts.of(line, MAX_LINE_LENGTH);
    }

    private static ApiException failed(String reason) {
        return NodeFailure.because("SCRIPT_FAILED", "The code failed: " + reason + ".");
    }

    /** The library would keep all that a script writes to its standard streams, outside the memory limit. */
    private static final class Discard extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int oneByte) {}

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {}
    }
}
