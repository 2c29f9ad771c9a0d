package dev.chartermcp.codegen.init;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import java.util.List;
import javax.lang.model.SourceVersion;

/** A name that can be both a project's Java package and its Maven group. Any other is a {@link MisuseException}. */
public record ProjectPackage(String name) {
    /** The JDK's cannot be added to, and the application's component scan must not reach Charter's or Spring's. */
    private static final List<String> TAKEN =
            List.of("java", "javax", "jdk", "sun", "dev.chartermcp", "org.springframework");

    public ProjectPackage {
        if (!name.matches("[a-z]\\w*(\\.[a-z]\\w*)*") || !SourceVersion.isName(name)) {
            throw new MisuseException(
                    "--package must be like com.acme.notes: names of ASCII letters, digits and underscores, each starting with a lower-case letter, and none a Java keyword.");
        }
        for (String taken : TAKEN) {
            if ((name + ".").startsWith(taken + ".") || taken.startsWith(name + ".")) {
                throw new MisuseException("--package must be your own, and %s overlaps %s.".formatted(name, taken));
            }
        }
    }

    String path() {
        return name.replace('.', '/');
    }
}
