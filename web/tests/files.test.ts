import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { zipSync } from "fflate";

import { desktopRefusal, scratchFolder } from "./support/desktop";
import {
  QUICK,
  Rig,
  alerts,
  assertShowsRender,
  drop,
  hold,
  openGames,
  settled,
  whereabouts,
} from "./support/game";
import { REPOSITORY, testData } from "./support/places";

const SIZE = ["--size", "160x100"];
const EXACT = `${QUICK}&no-hud`;
const STARTER = join(REPOSITORY, "assets/maps/starter");
const MAP = `version = 1
[legend]
# = wall "my wall #1.png"
[grid]
#####
#>..#
#####
`;

const rig = new Rig("no-webgpu");

/** A map and the picture that it names. */
function mapWithPicture(): [string, string] {
  const folder = scratchFolder();
  const [map, picture] = [join(folder, "hall.map"), join(folder, "my wall #1.png")];
  writeFileSync(map, MAP);
  copyFileSync(join(REPOSITORY, "assets/art/font.png"), picture);
  return [map, picture];
}

function zipOf(folder: string): string {
  const zip = join(scratchFolder(), "game.zip");
  const files = readdirSync(folder).map(
    (name) => [name, readFileSync(join(folder, name))] as const,
  );
  writeFileSync(zip, zipSync({ wrapped: Object.fromEntries(files) }));
  return zip;
}

test("a map with its picture, a folder and a zip open, are kept, and can be removed", () =>
  rig.play(EXACT, async (page) => {
    const [map, picture] = mapWithPicture();
    await drop(page, picture, map);
    await assertShowsRender(page, [map, ...SIZE]);

    await page.setInputFiles("#pick-folder", STARTER);
    await settled(page);
    await assertShowsRender(page, [STARTER, ...SIZE]);

    const zip = zipOf(testData("wolf3d-shareware"));
    await page.setInputFiles("#pick-files", zip);
    await settled(page);
    await assertShowsRender(page, [zip, ...SIZE]);

    await rig.reopen(page, EXACT);
    await page.getByRole("button", { name: "Games" }).click();
    await page.getByLabel("Play hall.map and 1 more").click();
    await settled(page);
    await assertShowsRender(page, [map, ...SIZE]);

    await page.getByRole("button", { name: "Games" }).click();
    await page.getByLabel("Remove hall.map").click();
    await page.getByLabel("Remove for good? hall.map").click();
    await settled(page);
    assert.deepEqual(await page.locator("#own-games span").allInnerTexts(), [
      "game.zip",
      "starter",
    ]);
    await rig.reopen(page, EXACT);
    await assertShowsRender(page, SIZE);
    assert.deepEqual(await alerts(page), []);
  }));

test("a bad file gets the desktop's message, as text, and play goes on", () =>
  rig.play(QUICK, async (page) => {
    await hold(page, "ArrowLeft");
    const place = await whereabouts(page);
    const folder = scratchFolder();
    const released = (name: string): Buffer =>
      readFileSync(join(REPOSITORY, "tests/released/13efe18", name));
    const refusalOf = async (name: string, contents: string | Buffer): Promise<string> => {
      writeFileSync(join(folder, name), contents);
      await drop(page, join(folder, name));
      assert.equal(await whereabouts(page), place);
      return (await alerts(page)).join();
    };

    const maps = {
      "<img src=x onerror=alert(1)>.map": "#####\n#>.?#\n#####\n",
      "cut.zip": readFileSync(zipOf(STARTER)).subarray(0, 300),
      "empty.tmx": "",
    };
    for (const [name, contents] of Object.entries(maps)) {
      const inPage = await refusalOf(name, contents);
      assert.equal(
        inPage,
        desktopRefusal(["render", name, "--renderer", "cpu", "-o", "unused.png"], folder),
      );
    }
    assert.equal(
      await refusalOf("cut.rec", released("built-in-1.rec").subarray(0, 60)),
      desktopRefusal(["replay", "--demo", "cut.rec", "--json"], folder),
    );
    // The desktop gives the system's words for a missing file.
    assert.equal(
      await refusalOf("no-picture.map", MAP),
      "no-picture.map:3: my wall #1.png: there is no such file in the files given",
    );
    assert.match(await refusalOf("junk.save", "junk"), /^junk.save: it is not a gridcast save/);
    assert.match(await refusalOf("other.save", released("text-map.save")), /^other.save: /);

    await openGames(page);
    await settled(page);
    assert.equal(await page.locator("#own-games li, #recordings li").count(), 0);
  }));

test("too much is refused with the limit", () =>
  rig.play(QUICK, async (page) => {
    const huge = join(scratchFolder(), "huge.zip");
    writeFileSync(huge, "");
    truncateSync(huge, 2 ** 33);
    await drop(page, huge);
    assert.deepEqual(await alerts(page), ["huge.zip: the page takes at most 256 MiB"]);

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      const file = new File([], "wall.png");
      for (let count = 0; count <= 10_000; count++) dataTransfer.items.add(file);
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await settled(page);
    assert.deepEqual(await alerts(page), ["wall.png: the page takes at most 10,000 files"]);
  }));

test("map= opens a map, a zip or a campaign's folder on the site", () =>
  rig.play(EXACT, async (page) => {
    const { extras } = rig.site;
    const [map, picture] = mapWithPicture();
    extras.set("maps/hall.map", MAP).set("maps/my wall #1.png", readFileSync(picture));
    extras.set("starter.zip", readFileSync(zipOf(STARTER)));
    const data = testData("wolf3d-shareware");
    extras.set("wolf.zip", readFileSync(zipOf(data)));
    for (const name of readdirSync(STARTER)) {
      extras.set(`starter/${name}`, readFileSync(join(STARTER, name)));
    }

    const paths = {
      "maps/hall.map": map,
      [`${rig.site.folder}maps/../starter.zip`]: STARTER,
      starter: STARTER,
      "wolf.zip": data,
    };
    for (const [onSite, onDisk] of Object.entries(paths)) {
      await rig.reopen(page, `${EXACT}&map=${encodeURIComponent(onSite)}`);
      await assertShowsRender(page, [onDisk, ...SIZE]);
    }
  }));

test("a built-in campaign opens on a host that calls a missing file forbidden", async (t) => {
  rig.site.missingStatus = 403;
  t.after(() => (rig.site.missingStatus = 404));
  await rig.play(`${EXACT}&map=highkeep`, (page) => assertShowsRender(page, ["highkeep", ...SIZE]));
});

test("a bad query is said, and leads back to the usual game", async () => {
  const other = new URL(rig.site.url("a.map"));
  other.hostname = "localhost";
  await rig.play(`map=${other.href}`, async (page) => {
    assert.match(await page.innerText("#curtain-text"), /it must be on this site/);
    const faults = { "map=missing.map": /missing\.map/, "size=0x0": /size/, "level=99": /99/ };
    for (const [query, message] of Object.entries(faults)) {
      await rig.reopen(page, query);
      assert.match(await page.innerText("#curtain-text"), message);
    }
    await page.keyboard.press("Enter");
    await page.waitForURL(rig.site.url(""));
  });
});

test("a site that lacks its code says so", async (t) => {
  rig.site.extras.set("wasm/gridcast_bg.wasm", null);
  t.after(() => rig.site.extras.clear());
  await rig.play("", async (page) => {
    assert.match(await page.innerText("#curtain-text"), /gridcast_bg.wasm: the site answered 404/);
  });
});

test("a dropped map's first note is shown", () =>
  rig.play(QUICK, async (page) => {
    const map = join(scratchFolder(), "old.map");
    writeFileSync(map, "####\n#>.#\n####\n[places]\n2,1 = lift to=1\n1,1 = floor height=1\n");
    await drop(page, map);
    const [notice, ...others] = await page.locator("#notices [role=status] p").allTextContents();
    assert.match(notice ?? "", /^old\.map:\d.*heights need version = 2\. Help has more notes\.$/);
    assert.deepEqual(others, []);
  }));
