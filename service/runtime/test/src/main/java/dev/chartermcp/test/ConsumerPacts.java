package dev.chartermcp.test;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.chartermcp.core.auth.UserCheck;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.pact.record.ConsumerServer;
import dev.chartermcp.pact.record.ConsumerSetup;
import dev.chartermcp.pact.record.ConsumerTests;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.TestPropertySource;

/**
 * The consumer tests of a project's pacts. Extend it with an empty class, in or below the application's package.
 *
 * <p>On the real server, against Pact's mock, it records each bound tool's examples and makes the calls of each
 * hand-written interaction. It fails if a handler calls an operation that has no interaction.
 *
 * <p>Three properties name its folders, from the project's own: {@code pacts.contracts} ({@code contracts}), {@code
 * pacts.written} ({@code pacts}), which has a folder for each catalogue that needs one, and {@code pacts.output} ({@code
 * target/pacts}). Charter takes no other setting here. The application's own beans are configured as in any {@link
 * SpringBootTest}.
 */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@TestPropertySource(properties = {"server.address=127.0.0.1", "server.ssl.enabled=false", "charter.enabled=true"})
@Import(ConsumerPactBeans.class)
@Execution(ExecutionMode.SAME_THREAD)
public abstract class ConsumerPacts {
    @TestFactory
    final Stream<DynamicNode> pacts(ApplicationContext context) {
        ConsumerSetup setup = context.getBean(ConsumerSetup.class);
        var server = new ConsumerServer(
                setup,
                McpConnection.rootOf(context.getEnvironment()),
                context.getBean(Catalogues.class),
                context.getBean(UserCheck.class));
        Path output = Path.of(context.getEnvironment().getProperty("pacts.output", "target/pacts"));
        return setup.sources().stream()
                .map(source -> dynamicContainer(
                        source.catalogue().name(),
                        ConsumerTests.of(source, server, getClass().getClassLoader(), output)
                                .map(test -> dynamicTest(test.name(), () -> run(test)))));
    }

    /** Maven names a dynamic test by its number, so the message has the name. */
    private static void run(ConsumerTests.Test test) {
        List<String> problems = test.problems().get();
        if (!problems.isEmpty()) {
            throw new AssertionError(test.name() + ":\n" + String.join("\n", problems));
        }
    }
}
