package dev.chartermcp.codegen.naming;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"", "com.acme.", "com.my-firm", "com.class", "1st", "../up", "a; import b", "java.tools", "a\0b"
            })
    void refusesWhatJavaWould(String name) {
        assertThatThrownBy(() -> new Packages(name))
                .isInstanceOf(MisuseException.class)
                .hasMessageContaining("such as com.acme");
    }
}
