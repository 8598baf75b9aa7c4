"""One manifest of each kind, with its package and the name, version, group and line of each dependency."""

SAMPLES = {
    "package.json": (
        """\
{
  "name": "@shop/web", "version": "2.0.0",
  "exports": {".": {"types": "./dist/a.d.ts", "default": "./dist/a.js"}},
  "workspaces": {"packages": ["libs/*"]},
  "bin": "./cli.js", "scripts": {"seed": "tsx tools/seed.ts --fast"},
  "dependencies": {
    "left-pad": "^1.0.0",
    "old": "npm:@shop/ui@1.2.0"
  },
  "devDependencies": {"vitest": "3"}
}
""",
        "@shop/web",
        [("left-pad", "^1.0.0", "runtime", 7), ("@shop/ui", "1.2.0", "runtime", 8), ("vitest", "3", "dev", 10)],
    ),
    "pyproject.toml": (
        """\
[project]
name = "Shop_Core"
dependencies = [
  # "Jinja2 >= 3",
  "Jinja2 >= 3",
  "ruamel.yaml[fast]==1.0; os_name == \\"nt\\"",
]
optional-dependencies.all = ["shop-core[pdf]"]
scripts = { shop = "shop.cli:main" }
[dependency-groups]
lint = ["ruff", { include-group = "test" }]
[tool.poetry.group.docs.dependencies]
python = "^3.11"
mkdocs = { version = "^1.5" }
[tool.setuptools.packages.find]
where = ["./lib/"]
""",
        "shop-core",
        [
            ("jinja2", ">=3", "runtime", 5),
            ("ruamel-yaml", "==1.0", "runtime", 6),
            ("ruff", "", "lint", 11),
            ("mkdocs", "^1.5", "docs", 14),
        ],
    ),
    "requirements/base.txt": (
        """\
-r other.txt
Django==5.0 \\
    --hash=sha256:abc
./vendored.whl
-e git+https://example.com/x.git#egg=My_Tool
Install these with pip
""",
        "",
        [("django", "==5.0", "runtime", 2), ("my-tool", "", "runtime", 5)],
    ),
    "setup.cfg": (
        """\
[metadata]
name = shop
[options]
package_dir =
    =src
install_requires =
    # a note
    attrs>=22; python_version < "3.12"
[options.extras_require]
pdf = pypdf
""",
        "shop",
        [("attrs", ">=22", "runtime", 8), ("pypdf", "", "pdf", 10)],
    ),
    "go.mod": (
        """\
module "example.com/shop" // main
require (
    example.com/a v1.0.0
    example.com/b/v2 v2.1.0 // indirect
)
exclude example.com/c v1.0.0
replace example.com/a v1.0.0 => ../a
""",
        "example.com/shop",
        [("example.com/a", "v1.0.0", "runtime", 3), ("example.com/b/v2", "v2.1.0", "indirect", 4)],
    ),
    "Cargo.toml": (
        """\
[package]
name = "shop-core"
version.workspace = true
[dependencies]
json = { package = "serde_json", version = "1" }
money.path = "../money"
[target.'cfg(unix)'.dev-dependencies.libc]
version = "0.2"
""",
        "shop-core",
        [("serde_json", "1", "runtime", 5), ("money", "", "runtime", 6), ("libc", "0.2", "dev", 7)],
    ),
    "pom.xml": (
        """\
<?xml version="1.0" encoding="UTF-16"?>
<project>
  <parent><groupId>org.shop</groupId><artifactId>all</artifactId><version>3</version></parent>
  <artifactId>cart</artifactId><name>S&oslash;ren's cart</name>
  <properties><junit.version>5.1</junit.version></properties>
  <dependencies>
    <dependency><groupId>${project.groupId}</groupId><artifactId>money</artifactId></dependency>
    <dependency><groupId>org.junit</groupId><scope>test</scope><version>${junit.version}</version>
      <artifactId>junit</artifactId></dependency>
  </dependencies>
  <build><plugins><plugin><groupId>org.tools</groupId><artifactId>jar</artifactId></plugin></plugins></build>
</project>
""",
        "org.shop:cart",
        [("org.shop:money", "", "runtime", 7), ("org.junit:junit", "5.1", "test", 9)],
    ),
    "build.gradle.kts": (
        """\
val okio = "3.9"
repositories { maven("https://example.com:8443/maven") }
dependencies {
    implementation("com.squareup.okio:okio:$okio")
    // api("a:gone:1")
    implementation(project(":core"))
    testImplementation group: 'junit', name: 'junit', version: '4.13'
    api 'a:one:1', 'a:two:2'
    api(kotlin("reflect"))
}
""",
        "",
        [
            ("com.squareup.okio:okio", "3.9", "runtime", 4),
            ("junit:junit", "4.13", "test", 7),
            ("a:one", "1", "runtime", 8),
            ("a:two", "2", "runtime", 8),
            ("org.jetbrains.kotlin:kotlin-reflect", "", "runtime", 9),
        ],
    ),
    "Gemfile": (
        """\
gem "rails", ">= 7", "< 8", require: "2fast"
group :test do
  if ENV["CI"]
    gem 'simplecov'
  end
  gem "rspec" # "9.9"
end
gem "pry", group: :development
gem("rake")
""",
        "",
        [
            ("rails", ">= 7, < 8", "runtime", 1),
            ("simplecov", "", "test", 4),
            ("rspec", "", "test", 6),
            ("pry", "", "dev", 8),
            ("rake", "", "runtime", 9),
        ],
    ),
    "shop.gemspec": (
        'Gem::Specification.new do |s|\n  s.name = "shop"\n  s.add_development_dependency "rake", "~> 13"\nend\n',
        "shop",
        [("rake", "~> 13", "dev", 3)],
    ),
    "composer.json": (
        """\
{"name": "shop/cart", "autoload": {"psr-4": {"Shop\\\\": "src/"}},
 "require": {"ext-json": "*", "psr/log": "^3"},
 "require-dev": {"phpunit/phpunit": "^11"}}
""",
        "shop/cart",
        [("psr/log", "^3", "runtime", 2), ("phpunit/phpunit", "^11", "dev", 3)],
    ),
    "Shop.csproj": (
        """\
<Project>
  <PropertyGroup><PackageId>Shop.Cart</PackageId><Logs>4.0</Logs></PropertyGroup>
  <ItemGroup>
    <PackageReference Include="Serilog"><Version>$(Logs)</Version></PackageReference>
    <PackageReference Include="Analyzers" Version="1.0" PrivateAssets="All" />
    <PackageReference Update="Other" Version="1.0" />
  </ItemGroup>
</Project>
""",
        "Shop.Cart",
        [("Serilog", "4.0", "runtime", 4), ("Analyzers", "1.0", "dev", 5)],
    ),
    "pubspec.yaml": (
        "name: shop # the app\ndependencies:\n  flutter:\n    sdk: flutter\n  http: ^1.2.0\n",
        "shop",
        [("http", "^1.2.0", "runtime", 5)],
    ),
}
