"""Ruby's frameworks. A Rails application imports nothing, so where its files lie is the sign."""

from snapindex.languages.frameworks.records import Environment, Framework, Migrations, Orm

FRAMEWORKS = (
    Framework(
        name="rails",
        reader="routes.rails",
        paths=r"(^|/)config/routes(\.rb$|/)",
        calls="get post put patch delete options match root resources resource draw concerns",
    ),
    Orm(
        name="active record",
        reader="data.active_record",
        paths=r"(^|/)(app|lib|db|spec|test)/",
        marks=("ActiveRecord", "ApplicationRecord"),
        reads="all find find_by find_by! find_each first last take where count exists? pluck sum reload order includes "
        "joins find_or_create_by find_or_create_by! find_or_initialize_by",
        writes="create create! save save! update update! update_all update_attribute update_attributes update_column "
        "update_columns destroy destroy! destroy_all delete delete_all insert insert_all upsert upsert_all touch "
        "increment! find_or_create_by find_or_create_by!",
        passes="not limit offset select distinct group lock preload eager_load",
    ),
    Migrations(
        name="active record",
        paths=r"(^|/)db/",
        marks=("ActiveRecord::Migration",),
        creates="create_table",
        alters="add_column remove_column rename_column change_column change_table add_index add_reference drop_table",
        renames="rename_table",
    ),
    Environment(marks=("ENV",), functions="ENV.fetch ENV.key?", mappings="ENV"),
)
