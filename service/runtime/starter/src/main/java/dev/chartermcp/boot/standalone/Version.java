package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine;

/** The version of the jar, for {@code --version} and {@code /health}. */
public final class Version implements CommandLine.IVersionProvider {
    public static String current() {
        return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    @Override
    public String[] getVersion() {
        return new String[] {"Charter " + current()};
    }
}
