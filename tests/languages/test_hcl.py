from tests.languages.marks import Project

FILES = {
    "vars.tf": 'variable "zone" {\n  description = "Where it runs."\n}\nlocals {\n  tag = "x-${var.zone}"\n}\n',
    "main.tf": """
data "image" "base" {}
module "net" {
  source = "./net"
  zone   = var.zone
}
module "far" {
  source = "acme/far/cloud"
}
resource "server" "web" {
  image  = data.image.base.id
  subnet = module.net[0].subnet
  size   = 1 + local.tag
}
output "names" {
  value = [for server in [] : server.web]
}
output "ids" {
  value = server.web[*].id
}
""",
    "net/in.tf": 'variable "zone" {}\n',
    "net/out.tf": 'output "subnet" {\n  value = var.zone\n}\n',
}


def test_references_stay_in_a_folder_except_through_a_module_block():
    assert Project(FILES).edges == {
        "file:main.tf imports file:net/in.tf",
        "file:main.tf imports file:net/out.tf",
        "file:main.tf imports module:acme/far/cloud",
        "value:vars.tf#local.tag references value:vars.tf#var.zone",
        "value:main.tf#module.net references value:vars.tf#var.zone",
        "value:main.tf#module.net references value:net/in.tf#var.zone",
        "value:main.tf#server.web references value:main.tf#data.image.base",
        "value:main.tf#server.web references value:main.tf#module.net",
        "value:main.tf#server.web references value:net/out.tf#output.subnet",
        "value:main.tf#server.web references value:vars.tf#local.tag",
        "value:main.tf#output.ids references value:main.tf#server.web",
        "value:net/out.tf#output.subnet references value:net/in.tf#var.zone",
    }


def test_a_block_has_its_header_description_and_lines():
    zone = Project(FILES).symbols["value:vars.tf#var.zone"]
    assert (zone.signature, zone.doc, zone.line, zone.end_line) == ('variable "zone"', "Where it runs.", 1, 3)
