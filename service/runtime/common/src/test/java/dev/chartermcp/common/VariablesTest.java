package dev.chartermcp.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest {
    @Test
    void readsValuesAsAnEnvFileLeavesThem() {
        var variables = new Variables(
                Map.of("PORT", "\"3002\"\r", "URL", "http://my_backend:3001/ ", "LIST", " a, b ,", "EMPTY", "''"));

        assertThat(variables.integer("PORT", 1, 1, 65535)).isEqualTo(3002);
        assertThat(variables.url("URL")).contains(URI.create("http://my_backend:3001"));
        assertThat(variables.list("LIST")).containsExactly("a", "b");
        assertThat(variables.text("EMPTY")).isEmpty();
    }

    @Test
    void listsEveryProblemAndNoPassword() {
        var variables = new Variables(Map.of("PORT", "80a", "URL", "http://me:hunter2@host", "MODE", "sass"));
        variables.integer("PORT", 1, 1, 65535);
        variables.url("URL");
        variables.choice("MODE", "license", List.of("license", "saas"));

        assertThatThrownBy(variables::check)
                .hasMessageContainingAll("PORT is \"80a\"", "URL must be", "one of license, saas")
                .hasMessageNotContaining("hunter2");
    }
}
