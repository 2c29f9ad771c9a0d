package dev.chartermcp.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    @Test
    void readsValuesAsAnEnvFileLeavesThem() {
        var environment = new Environment(
                Map.of("PORT", "\"3002\"\r", "URL", "http://my_backend:3001/ ", "LIST", " a, b ,", "EMPTY", "''"));

        assertThat(environment.integer("PORT", 1, 1, 65535)).isEqualTo(3002);
        assertThat(environment.url("URL")).contains(URI.create("http://my_backend:3001"));
        assertThat(environment.list("LIST")).containsExactly("a", "b");
        assertThat(environment.text("EMPTY")).isEmpty();
    }

    @Test
    void listsEveryProblemAndNoPassword() {
        var environment = new Environment(Map.of("PORT", "80a", "URL", "http://me:hunter2@host", "MODE", "sass"));
        environment.integer("PORT", 1, 1, 65535);
        environment.url("URL");
        environment.choice("MODE", "license", List.of("license", "saas"));

        assertThatThrownBy(environment::check)
                .hasMessageContainingAll("PORT is \"80a\"", "URL must be", "one of license, saas")
                .hasMessageNotContaining("hunter2");
    }
}
