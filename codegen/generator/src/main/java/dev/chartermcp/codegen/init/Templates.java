package dev.chartermcp.codegen.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.Properties;

/** The templates beside this class. They escape nothing, so each value must be fit for its place already. */
final class Templates {
    private Templates() {}

    static String render(String name, Map<String, ?> values) throws IOException {
        return Mustache.compiler()
                .escapeHTML(false)
                .compile(read(name + ".mustache"))
                .execute(values);
    }

    /** The versions that Charter itself was built with. */
    static Properties versions() throws IOException {
        Properties versions = new Properties();
        versions.load(new StringReader(read("versions.properties")));
        return versions;
    }

    private static String read(String resource) throws IOException {
        return Resources.toString(Resources.getResource(Templates.class, resource), UTF_8);
    }
}
