package dev.chartermcp.codegen.java;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** Generated Java files, by their path under a source root. */
public final class Sources {
    private static final String HEADER = "// Generated from contracts/. Change the contract, not this file.\n";

    private final SortedMap<String, String> files = new TreeMap<>();

    void add(String packageName, String className, String text) {
        files.put(
                packageName.replace('.', '/') + "/" + className + ".java",
                HEADER + text.replace("\r\n", "\n").strip() + "\n");
    }

    void add(String packageName, TypeSpec type) {
        add(
                packageName,
                type.name(),
                JavaFile.builder(packageName, type)
                        .indent("    ")
                        .skipJavaLangImports(true)
                        .build()
                        .toString());
    }

    public SortedMap<String, String> files() {
        return Collections.unmodifiableSortedMap(files);
    }
}
