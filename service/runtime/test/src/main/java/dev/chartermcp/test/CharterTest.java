package dev.chartermcp.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.AliasFor;
import org.springframework.test.context.TestPropertySource;

/**
 * A {@link SpringBootTest} on a random loopback port, in which every catalogue's backend is the {@link ScriptedBackend}.
 * Inject that, and a {@link ToolTester}.
 *
 * <p>Charter reads none of its environment variables here, keeps its records in a temporary folder, and uses no Redis, identity
 * provider or span collector, whatever is configured. Rate limits are off unless the test's own {@link #properties} set
 * them. The application's other beans are configured as in any {@code SpringBootTest}.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@TestPropertySource(properties = {"server.address=127.0.0.1", "server.ssl.enabled=false", "charter.enabled=true"})
@Import(CharterTestBeans.class)
@ExtendWith(ScriptedBackendExtension.class)
// Tests that share a context share its scripts, so they must not run in parallel.
@ResourceLock("dev.chartermcp.test.ScriptedBackend")
public @interface CharterTest {
    /** Properties of the form {@code key=value}, over the application's own. */
    @AliasFor(annotation = SpringBootTest.class)
    String[] properties() default {};

    /** The application's classes. By default, the nearest {@code @SpringBootApplication} in or above the test's package. */
    @AliasFor(annotation = SpringBootTest.class)
    Class<?>[] classes() default {};
}
