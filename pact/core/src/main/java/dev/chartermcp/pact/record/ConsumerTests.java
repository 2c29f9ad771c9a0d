package dev.chartermcp.pact.record;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.pact.source.Coverage;
import dev.chartermcp.pact.source.PactSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All that a build checks of one catalogue's pact, on a server that has its handlers. */
public final class ConsumerTests {
    /** {@code problems} runs it, and gives nothing if it passes. */
    public record Test(String name, Supplier<List<String>> problems) {}

    private ConsumerTests() {}

    /** To be run in order, on one thread. The last writes the pact into {@code folder}. */
    public static Stream<Test> of(PactSource source, ConsumerServer server, ClassLoader loader, Path folder) {
        Stream<Test> calls = source.written().stream()
                .flatMap(one -> one.text().calls().stream()
                        .map(call -> new CallCheck(source, one.text().name(), call)))
                .map(check -> new Test(check.name(), () -> check.run(server)));
        return Stream.concat(
                calls,
                Stream.of(
                        new Test("every hand-written interaction is made by a call", () -> Coverage.uncalled(source)),
                        new Test(
                                "every operation that a handler calls has an interaction",
                                () -> Coverage.withoutInteraction(source, loader)),
                        new Test("every example of a bound tool is recorded", () -> record(source, server, folder))));
    }

    private static List<String> record(PactSource source, ConsumerServer server, Path folder) {
        try {
            Recorder.record(source, server).writeInto(folder);
            return List.of();
        } catch (MisuseException findings) {
            return List.of(String.valueOf(findings.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
